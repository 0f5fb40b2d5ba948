// The role, the names and the value of one element.

/** @type {Map<string, string>} */
const ariaRoles = new Map([
    ["button", "button"],
    ["menuitem", "button"],
    ["treeitem", "button"],
    ["link", "link"],
    ["checkbox", "checkbox"],
    ["switch", "checkbox"],
    ["menuitemcheckbox", "checkbox"],
    ["radio", "radio"],
    ["menuitemradio", "radio"],
    ["tab", "tab"],
    ["tablist", "tabs"],
    ["progressbar", "progress"],
    ["listbox", "list"],
    ["toolbar", "toolbar"],
    ["dialog", "section"],
    ["alertdialog", "section"],
    ["group", "section"],
    ["radiogroup", "section"],
    ["region", "section"],
    ["tabpanel", "section"],
]);

/** @type {Map<string, string>} */
const tagRoles = new Map([
    ["button", "button"],
    ["summary", "button"],
    ["textarea", "text"],
    ["progress", "progress"],
    ["meter", "progress"],
    ["fieldset", "section"],
    ["dialog", "section"],
    ["section", "section"],
    ["form", "section"],
    ["nav", "section"],
    ["aside", "section"],
    ["iframe", "section"],
    ["frame", "section"],
]);

/** @type {Map<string, string>} */
const inputRoles = new Map([
    ["button", "button"],
    ["submit", "button"],
    ["reset", "button"],
    ["image", "button"],
    ["file", "button"],
    ["color", "button"],
    ["checkbox", "checkbox"],
    ["radio", "radio"],
    ["number", "spin"],
    ["range", "slider"],
    ["date", "date"],
    ["time", "date"],
    ["datetime-local", "date"],
    ["month", "date"],
    ["week", "date"],
]);

const toggles = "input[type=checkbox], input[type=radio]";

/** @param {string | null | undefined} text */
function simplified(text) {
    return (text ?? "").replace(/\s+/g, " ").trim();
}

/**
 * A field stays a password field while it shows its text, and so does one that takes its place under the same name.
 * @param {State} state
 * @param {HTMLInputElement} field
 */
function isPassword(state, field) {
    const names = [field.id && "#" + field.id, field.name].filter(Boolean);
    const masks = !["", "none"].includes(styleOf(field).getPropertyValue("-webkit-text-security"));
    if (field.type === "password" || masks || /-password\b/.test(field.getAttribute("autocomplete") ?? "")) {
        state.passwords.add(field);
        for (const name of names) state.passwordNames.add(name);
    }
    return state.passwords.has(field) || names.some((name) => state.passwordNames.has(name));
}

/**
 * Whether it is a check box or a radio button that the page has hidden, to draw its own in the label.
 * @param {Element} element
 */
function isLeftToItsLabel(element) {
    if (element.localName !== "input" || !element.matches(toggles)) return false;
    const { width, right } = element.getBoundingClientRect();
    const isHidden = width <= 1 || right < -1000 || styleOf(element).visibility !== "visible";
    return isHidden && !!(/** @type {HTMLInputElement} */ (element).labels?.length);
}

/**
 * The control that a label stands in for, or else the element itself.
 * @param {Element} element
 * @returns {Element}
 */
function controlShownBy(element) {
    const control = element.localName === "label" && /** @type {HTMLLabelElement} */ (element).control;
    return control && isLeftToItsLabel(control) ? control : element;
}

/**
 * Empty if it is only text or only holds others.
 * @param {State} state
 * @param {Element} element
 */
function roleOf(state, element) {
    const tag = element.localName;
    const declared = ariaRoles.get(element.getAttribute("role") ?? "");
    const field = /** @type {HTMLInputElement} */ (element);
    if (controlShownBy(element) !== element)
        return controlShownBy(element).matches("[type=radio]") ? "radio" : "checkbox";
    if (tag === "input") return inputRoles.get(field.type) ?? (isPassword(state, field) ? "password" : "text");
    if (tag === "textarea" && isPassword(state, field)) return "password";
    if (tag === "select") return field.multiple || field.size > 1 ? "list" : "combo";
    if (field.isContentEditable && !element.parentElement?.isContentEditable) return "text";
    if (declared) return declared;
    if (tag === "a" && element.hasAttribute("href")) return "link";
    // A table with no header only lays things out.
    if (tag === "table") return element.querySelector("th") && !element.querySelector("table") ? "table" : "";
    return tagRoles.get(tag) ?? "";
}

/**
 * The text of a caption, without that of the controls in it.
 * @param {Node | null} node
 * @returns {string}
 */
function captionText(node) {
    if (!node || /^(select|textarea|script|style)$/i.test(node.nodeName)) return "";
    return node.nodeType === Node.TEXT_NODE
        ? (node.nodeValue ?? "")
        : Array.from(node.childNodes, captionText).join("");
}

/**
 * Best first.
 * @param {Element} element
 * @param {string} shown The text that it shows, if that names it.
 */
function namesOf(element, shown) {
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    const field = /** @type {HTMLInputElement} */ (element);
    const attribute = (/** @type {string} */ name) => element.getAttribute(name) ?? "";
    const isField = ["input", "select", "textarea"].includes(element.localName);
    const isButton = element.localName === "input" && ["button", "submit", "reset"].includes(field.type);
    const names = [
        attribute("aria-labelledby")
            .split(" ")
            .map((id) => captionText(root.getElementById(id)))
            .join(" "),
        attribute("aria-label"),
        shown,
        isButton ? field.value || field.type.replace("submit", "Submit").replace("reset", "Reset") : "",
        ...Array.from(field.labels ?? [], captionText),
        ["fieldset", "table"].includes(element.localName)
            ? captionText(element.querySelector(":scope > legend, :scope > caption"))
            : "",
        attribute("alt"),
        attribute("placeholder"),
        attribute("title"),
        element.matches("a, button, [role=button]") && !simplified(shown)
            ? (element.querySelector("[alt]")?.getAttribute("alt") ?? captionText(element.querySelector("title")))
            : "",
        isField ? attribute("name") : "",
    ];
    return [...new Set(names.map(simplified).filter(Boolean))];
}

/**
 * @param {Element} element
 * @param {string} role
 */
function statesOf(element, role) {
    const aria = (/** @type {string} */ name) => element.getAttribute("aria-" + name);
    const field = /** @type {HTMLInputElement} */ (element);
    const states = [];
    const checked = element.matches(toggles)
        ? field.indeterminate
            ? "mixed"
            : String(field.checked)
        : (aria("checked") ?? aria("pressed") ?? (["checkbox", "radio"].includes(role) ? "false" : null));
    if (checked) states.push(checked === "mixed" ? "mixed" : checked === "true" ? "checked" : "unchecked");
    if (element.matches(":disabled") || element.closest("[aria-disabled=true]")) states.push("disabled");
    if (aria("selected") === "true" || element.matches("option:checked")) states.push("selected");
    const expanded = element.localName === "summary" ? String(element.matches("[open] > *")) : aria("expanded");
    if (expanded) states.push(expanded === "true" ? "expanded" : "collapsed");
    if (field.readOnly === true || aria("readonly") === "true") states.push("readonly");
    return states;
}

/**
 * What a field, a combo or a progress bar holds. Of a password, only the length and the selection are told.
 * @param {Element} element
 * @param {string} role
 * @returns {Partial<PageNode>}
 */
function contentOf(element, role) {
    const field = /** @type {HTMLInputElement} */ (element);
    switch (role) {
        case "password": {
            const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
            return { password: { length: field.value.length, start, end, revealed: field.type !== "password" } };
        }
        case "combo": {
            const select = /** @type {HTMLSelectElement} */ (element);
            const options = Array.from(select.options).filter((option) => styleOf(option).display !== "none");
            return {
                text: simplified(select.selectedOptions[0]?.label),
                items: options.map((each) => ({ text: simplified(each.label), enabled: !each.matches(":disabled") })),
            };
        }
        case "text":
            return field.isContentEditable && !element.matches("input, textarea")
                ? { text: field.innerText.replace(/\n$/, ""), multiLine: true }
                : { text: field.value, multiLine: element.localName === "textarea" };
        case "slider":
            return { text: field.value, range: [Number(field.min || 0), Number(field.max || 100)] };
        case "spin":
        case "date":
            return { text: field.value };
        case "progress":
            return { text: element.getAttribute("aria-valuenow") ?? String(field.value ?? "") };
        default:
            return {};
    }
}

/**
 * What it shows that cannot be read, or nothing.
 * @param {Element} element
 */
function opaqueContentOf(element) {
    const tag = element.localName;
    if (tag === "canvas" || tag === "video") return "a " + tag;
    if (tag === "embed" || tag === "object") return "an embedded document";
    if (tag === "iframe" || tag === "frame") {
        const inner = documentIn(element);
        const awaitsSource =
            !/^(about:|javascript:|$)/.test(element.getAttribute("src") ?? "") || element.hasAttribute("srcdoc");
        if (!inner) return "a frame from another origin";
        const isLoading = inner.readyState !== "complete" || (awaitsSource && inner.URL === "about:blank");
        return isLoading ? "a frame that has not loaded" : "";
    }
    // Nothing tells of a closed shadow root, but that something takes up room where there seems to be nothing.
    if (element.shadowRoot || element.hasChildNodes()) return "";
    const takesRoom = tag.includes("-")
        ? element.matches(":defined") && element.getBoundingClientRect().height > 0
        : ["div", "span", "p", "section"].includes(tag) && hasSizeFromContent(element);
    return takesRoom ? "a closed component" : "";
}

/**
 * Whether an element has room inside that neither its own style nor its parent's gives it.
 * @param {Element} element
 */
function hasSizeFromContent(element) {
    const style = styleOf(element);
    const { width, height } = element.getBoundingClientRect();
    const [size, ends] = style.display === "inline" ? [width, ["left", "right"]] : [height, ["top", "bottom"]];
    const edges = ends.flatMap((end) => [`padding-${end}`, `border-${end}-width`]);
    if (edges.reduce((left, edge) => left - parseFloat(style.getPropertyValue(edge)), size) < 1) return false;
    const parent = parentOf(element);
    const specified = /** @type {{computedStyleMap(): Map<string, object>}} */ (/** @type {unknown} */ (element));
    return (
        ["block", "inline"].includes(style.display) &&
        ["static", "relative"].includes(style.position) &&
        style.transform === "none" &&
        String(specified.computedStyleMap().get("height")) === "auto" &&
        !parseFloat(style.minHeight) &&
        ["", "auto"].includes(style.getPropertyValue("aspect-ratio")) &&
        !(parent && /flex|grid|box|table/.test(styleOf(parent).display)) &&
        ["::before", "::after"].every((place) => getComputedStyle(element, place).content === "none")
    );
}
