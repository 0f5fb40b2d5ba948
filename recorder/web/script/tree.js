// Turns what a document shows into a tree of Reprise's elements.

const unshownTags = new Set(["head", "script", "style", "template", "noscript", "title", "desc", "defs", "datalist"]);
const leafRoles = new Set(["text", "password", "spin", "date", "slider", "combo", "progress"]);
const leastOpacity = 0.01;
/** Of an element that only holds others. */
const longestText = 10000;
const rolesNamedByText = new Set(["button", "link", "checkbox", "radio", "tab"]);

/**
 * The same for as long as the element lives.
 * @param {State} state
 * @param {Element} element
 */
function keyOf(state, element) {
    const key = state.keys.get(element) ?? ++state.lastKey;
    state.keys.set(element, key);
    return key;
}

/**
 * @param {Element} element
 * @returns {Node[]}
 */
function drawnChildrenOf(element) {
    if (element.localName === "details" && !element.hasAttribute("open"))
        return Array.from(element.querySelectorAll(":scope > summary:first-of-type"));
    const assigned = element.localName === "slot" ? /** @type {HTMLSlotElement} */ (element).assignedNodes() : [];
    return assigned.length ? assigned : Array.from((element.shadowRoot ?? element).childNodes);
}

/**
 * @param {State} state
 * @param {Document} page
 * @param {Box} viewport
 * @param {Pick<Surroundings, "opacity" | "moving">} outer
 */
function readDocument(state, page, viewport, outer) {
    listenTo(state, page);
    if (!page.documentElement) return [];
    const origin = originOf(page);
    const reach = reachIn(scrollerOf(page), origin, viewport);
    const around = { ...outer, origin, reach, absoluteReach: reach, viewport, inTable: false };
    return readElement(state, page.documentElement, around).nodes;
}

/**
 * @param {State} state
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Surroundings} around
 * @returns {Content}
 */
function readChildren(state, element, style, around) {
    /** @type {Content} */
    const content = { nodes: [], inline: "", all: "" };
    if (style.getPropertyValue("content-visibility") === "hidden") return content;
    content.inline = content.all = generatedTextOf(element, "::before");
    for (const child of drawnChildrenOf(element)) {
        if (child.nodeType === Node.ELEMENT_NODE) {
            const inner = readElement(state, /** @type {Element} */ (child), around);
            for (const node of inner.nodes) content.nodes.push(node);
            content.inline += inner.inline;
            content.all += inner.all;
        } else if (child.nodeType === Node.TEXT_NODE && style.visibility === "visible") {
            const raw = child.nodeValue ?? "";
            const text = style.whiteSpace.startsWith("pre") ? raw : raw.replace(/\s+/g, " ");
            content.inline += text;
            content.all += text;
        }
    }
    const after = generatedTextOf(element, "::after");
    return { nodes: content.nodes, inline: content.inline + after, all: content.all + after };
}

/**
 * Words that a style sheet adds. A bullet, a star or an icon font's glyph is left out.
 * @param {Element} element
 * @param {"::before" | "::after"} place
 */
function generatedTextOf(element, place) {
    const style = (element.ownerDocument.defaultView ?? window).getComputedStyle(element, place);
    const text = /^"(.*)"$/.exec(style.content)?.[1].replace(/\\(["\\])/g, "$1") ?? "";
    const isShown = () => style.display !== "none" && style.visibility === "visible" && style.opacity !== "0";
    return /[\p{L}\p{N}]/u.test(text) && isShown() ? text : "";
}

/**
 * @param {Element} element
 * @param {Surroundings} outer
 * @returns {PageNode["part"]}
 */
function partOf(element, outer) {
    if (!outer.inTable) return undefined;
    if (element.matches("option, [role=option]")) return "row";
    if (element.localName === "tr") return element.querySelector("td") ? "row" : "header";
    return element.matches("td, th") ? "cell" : undefined;
}

/**
 * Whether a person would take it for something to click, though it has no role.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
function invitesClick(element, style) {
    const parent = style.cursor === "pointer" && parentOf(element);
    return (
        element.matches("[onclick], [tabindex], [draggable=true]") || (!!parent && styleOf(parent).cursor !== "pointer")
    );
}

/**
 * Its text would go to the line of its parent, which is not listed.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
function isInHiddenParent(element, style) {
    const parent = isInline(style) && parentOf(element);
    return !!parent && styleOf(parent).visibility !== "visible";
}

/** @param {CSSStyleDeclaration} style */
function isInline(style) {
    return style.display === "inline" || style.display === "contents";
}

/**
 * @param {State} state
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Surroundings} outer
 * @returns {Reading}
 */
function beginReading(state, element, style, outer) {
    const reach = { fixed: outer.viewport, absolute: outer.absoluteReach }[style.position] ?? outer.reach;
    const mayClip = !isInline(style) && element !== scrollerOf(element.ownerDocument);
    const innerReach = mayClip ? reachIn(element, outer.origin, reach) : reach;
    const role = roleOf(state, element);
    const part = partOf(element, outer);
    return {
        element,
        style,
        role,
        part,
        reach,
        opaque: opaqueContentOf(element),
        box: placed(element.getBoundingClientRect(), outer.origin),
        scrolls: mayClip && innerReach !== reach && scrollsOf(element).includes(true),
        inner: {
            ...outer,
            reach: innerReach,
            absoluteReach: style.position === "static" ? outer.absoluteReach : innerReach,
            // A page may lay an invisible box over one that it draws itself.
            opacity: outer.opacity * (element.matches(toggles) ? 1 : Number(style.opacity)),
            moving: outer.moving || state.moving.has(element),
            inTable: role === "table" || role === "list" || (outer.inTable && (!part || element.localName === "tr")),
        },
    };
}

/**
 * @param {State} state
 * @param {Reading} reading
 * @returns {Content}
 */
function readInside(state, { element, style, role, opaque, box, reach, inner }) {
    const frame = opaque ? null : documentIn(element);
    if (!frame && !opaque && !leafRoles.has(role)) return readChildren(state, element, style, inner);
    const viewport = isEmpty(overlap(box, reach)) ? overlap(box, reach) : box;
    return { nodes: frame ? readDocument(state, frame, viewport, inner) : [], inline: "", all: "" };
}

/**
 * @param {State} state
 * @param {Element} element
 * @param {Surroundings} outer
 * @returns {Content}
 */
function readElement(state, element, outer) {
    const tag = element.localName;
    const style = styleOf(element);
    if (unshownTags.has(tag) || style.display === "none" || isLeftToItsLabel(element))
        return { nodes: [], inline: "", all: "" };
    if (tag === "br") return { nodes: [], inline: "\n", all: "\n" };

    const reading = beginReading(state, element, style, outer);
    const content = readInside(state, reading);
    const node = style.visibility === "visible" && nodeFor(state, reading, content);
    const isSeen = reading.inner.opacity >= leastOpacity;
    const joinsLine = isInline(style) && ["", "link"].includes(reading.role) && tag !== "label";
    return {
        nodes: node ? [node] : content.nodes,
        inline: joinsLine && (isSeen || outer.opacity < leastOpacity) ? content.inline : " ",
        all: !isSeen && outer.opacity >= leastOpacity ? "" : isInline(style) ? content.all : ` ${content.all} `,
    };
}

/**
 * The text that stands directly in it. Empty if that is all one link or label already.
 * @param {CSSStyleDeclaration} style
 * @param {Content} content
 */
function ownTextOf(style, { nodes, inline }) {
    const text = (
        style.whiteSpace.startsWith("pre") ? inline : inline.replace(/ +/g, " ").replace(/ ?\n ?/g, "\n")
    ).trim();
    const isChild = (/** @type {PageNode} */ child) =>
        ["link", "label"].includes(child.role) && child.names?.includes(text);
    return nodes.some(isChild) ? "" : text;
}

/**
 * Lists a node for the element.
 * @param {State} state
 * @param {Reading} reading
 * @param {Partial<PageNode>} facts
 */
function listNode(state, { element, box, reach, inner }, facts) {
    /** @type {PageNode} */
    const node = { key: keyOf(state, element), role: "widget", tag: element.localName, box, children: [], ...facts };
    // Text may stand outside a box that has no height.
    if (isEmpty(box) && !(node.role === "label" && node.text)) node.unseen = "noSize";
    else if (inner.opacity < leastOpacity) node.unseen = "transparent";
    else if (isEmpty(isEmpty(box) ? inner.reach : overlap(box, reach))) node.unseen = "cutOff";
    if (inner.moving) node.moving = true;
    state.listed.set(node.key, { element, node, origin: inner.origin });
    return node;
}

/**
 * Without a label that only repeats the text of the button or the cell that it is in.
 * @param {State} state
 * @param {PageNode[]} nodes
 * @param {string} text
 */
function withoutRepeat(state, nodes, text) {
    const repeat = nodes.find(
        ({ role, id, children, names }) => role === "label" && !id && !children.length && names?.[0] === text,
    );
    if (repeat) state.listed.delete(repeat.key);
    return nodes.filter((node) => node !== repeat);
}

/**
 * Null for an element that only formats or lays out what is in it.
 * @param {State} state
 * @param {Reading} reading
 * @param {Content} content
 * @returns {PageNode | null}
 */
function nodeFor(state, reading, content) {
    const { element, style, role, part, opaque, scrolls } = reading;
    const id = element.getAttribute("data-testid") || element.getAttribute("id") || "";
    const isLabel = element.localName === "label";
    const isBody = element.localName === "body";
    const standsAlone =
        !!id || isLabel || isBody || scrolls || invitesClick(element, style) || isInHiddenParent(element, style);
    const text = !isInline(style) || standsAlone ? ownTextOf(style, content) : "";
    const all = simplified(content.all);
    const names = namesOf(element, rolesNamedByText.has(role) ? all : "");
    const list = (/** @type {Partial<PageNode>} */ facts) => {
        const tooltip = element.getAttribute("title") ?? undefined;
        const states = statesOf(controlShownBy(element), role);
        return listNode(state, reading, { id, tooltip, states, scrolls, children: content.nodes, ...facts });
    };
    const asLabel = { role: "label", names: [simplified(text), ...names].filter(Boolean), text };

    if (opaque) return list({ names, opaque });
    if (part) {
        const section = part === "row" ? content.nodes.find((cell) => cell.text)?.text : undefined;
        return list({ part, section, text: all, children: withoutRepeat(state, content.nodes, all) });
    }
    if (rolesNamedByText.has(role)) return list({ role, names, children: withoutRepeat(state, content.nodes, all) });
    if (leafRoles.has(role)) return list({ role, names, ...contentOf(element, role) });
    if (isBody || scrolls || (role && (role !== "section" || names.length))) {
        // Its own text is an element too, under the negative of its key.
        const own = text ? [listNode(state, reading, { ...asLabel, key: -keyOf(state, element) })] : [];
        const section = role === "section" ? names[0] : undefined;
        return list({
            role: role || (scrolls ? "scroll" : "widget"),
            names,
            section,
            children: [...own, ...content.nodes],
        });
    }
    // An element with an id and nothing in it is most likely where a message will stand.
    if (text || (id && !all && !names.length && !content.nodes.length)) {
        const control = isLabel && /** @type {HTMLLabelElement} */ (element).control;
        return list({ ...asLabel, captions: control ? keyOf(state, control) : undefined });
    }
    const isPicture = !all && names.length > 0;
    return standsAlone || isPicture
        ? list({ names, text: id && all && all.length <= longestText ? all : undefined })
        : null;
}
