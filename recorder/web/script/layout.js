// Where elements are, what a click at a point reaches, and scrolling. It goes through open shadow roots and frames of
// the same origin.

/** @param {Element} element */
function styleOf(element) {
    return (element.ownerDocument.defaultView ?? window).getComputedStyle(element);
}

/**
 * Null unless it is a frame whose document may be read.
 * @param {Element} element
 */
function documentIn(element) {
    return ["iframe", "frame"].includes(element.localName)
        ? /** @type {HTMLIFrameElement} */ (element).contentDocument
        : null;
}

/**
 * The element that it is drawn in.
 * @param {Element} element
 * @returns {Element | null}
 */
function parentOf(element) {
    const root = /** @type {ShadowRoot | null} */ (element.parentNode);
    const frame = element === element.ownerDocument.documentElement && element.ownerDocument.defaultView?.frameElement;
    return element.assignedSlot ?? element.parentElement ?? (frame || root?.host || null);
}

/**
 * It and all that it is drawn in, innermost first.
 * @param {Element | null} element
 */
function ancestry(element) {
    const all = [];
    for (let each = element; each; each = parentOf(each)) all.push(each);
    return all;
}

/**
 * @param {DOMRect} rect
 * @param {Origin} origin
 * @returns {Box}
 */
function placed(rect, { x, y, scale }) {
    const { left, top, right, bottom } = rect;
    return { left: x + left * scale, top: y + top * scale, right: x + right * scale, bottom: y + bottom * scale };
}

/**
 * @param {Box} a
 * @param {Box} b
 * @returns {Box}
 */
function overlap(a, b) {
    return {
        left: Math.max(a.left, b.left),
        top: Math.max(a.top, b.top),
        right: Math.min(a.right, b.right),
        bottom: Math.min(a.bottom, b.bottom),
    };
}

/** @param {Box} box */
function isEmpty(box) {
    return box.right <= box.left || box.bottom <= box.top;
}

/**
 * @param {Document} page
 * @returns {Origin}
 */
function originOf(page) {
    const frame = /** @type {HTMLElement | null | undefined} */ (page.defaultView?.frameElement);
    if (!frame) return { x: 0, y: 0, scale: 1 };
    const box = placed(frame.getBoundingClientRect(), originOf(frame.ownerDocument));
    const scale = frame.offsetWidth ? (box.right - box.left) / frame.offsetWidth : 1;
    const style = styleOf(frame);
    return {
        x: box.left + (frame.clientLeft + parseFloat(style.paddingLeft)) * scale,
        y: box.top + (frame.clientTop + parseFloat(style.paddingTop)) * scale,
        scale,
    };
}

/**
 * The element whose scroll position is that of the whole document.
 * @param {Document} page
 */
function scrollerOf(page) {
    return page.scrollingElement ?? page.documentElement;
}

/**
 * How it treats what does not fit, across and down. The root or the body says that for the whole document.
 * @param {Element} element
 */
function overflowOf(element) {
    const page = element.ownerDocument;
    const own = (/** @type {Element} */ each) => [styleOf(each).overflowX, styleOf(each).overflowY];
    if (element !== page.documentElement && element !== page.body) return own(element);
    const rootLeavesIt = own(page.documentElement).every((overflow) => overflow === "visible");
    const decides = rootLeavesIt && page.body ? page.body : page.documentElement;
    if (element === scrollerOf(page)) return own(decides).map((each) => (each === "visible" ? "auto" : each));
    return element === decides ? ["visible", "visible"] : own(element);
}

/**
 * Whether a person can scroll it, across and down.
 * @param {Element} element
 */
function scrollsOf(element) {
    const [across, down] = overflowOf(element).map((overflow) => ["auto", "scroll", "overlay"].includes(overflow));
    return [across && element.scrollWidth > element.clientWidth, down && element.scrollHeight > element.clientHeight];
}

/**
 * The part that shows its content, without borders and scroll bars.
 * @param {Element} element
 * @param {Origin} origin
 */
function clientBoxOf(element, origin) {
    const isWhole = element === scrollerOf(element.ownerDocument);
    const { left, top, width, height } = element.getBoundingClientRect();
    const { offsetWidth, offsetHeight } = /** @type {HTMLElement} */ (element);
    if (isWhole) return placed(new DOMRect(0, 0, element.clientWidth, element.clientHeight), origin);
    const [across, down] = [width / offsetWidth || 1, height / offsetHeight || 1];
    const [x, y] = [left + element.clientLeft * across, top + element.clientTop * down];
    return placed(new DOMRect(x, y, element.clientWidth * across, element.clientHeight * down), origin);
}

/**
 * Where a person can see, or scroll to, what is in it.
 * @param {Element} element
 * @param {Origin} origin
 * @param {Box} outer The same for the element itself.
 * @returns {Box}
 */
function reachIn(element, origin, outer) {
    const [clipsAcross, clipsDown] = overflowOf(element).map((overflow) => overflow !== "visible");
    if (!clipsAcross && !clipsDown) return outer;
    const client = clientBoxOf(element, origin);
    const shown = overlap(client, outer);
    if (isEmpty(shown)) return shown;
    const [across, down] = scrollsOf(element);
    // Content may start at either end, as in a language that is written from right to left.
    const far = 1e9;
    return {
        left: across ? -far : clipsAcross ? shown.left : outer.left,
        right: across ? far : clipsAcross ? shown.right : outer.right,
        top: down ? -far : clipsDown ? shown.top : outer.top,
        bottom: down ? far : clipsDown ? shown.bottom : outer.bottom,
    };
}

/**
 * What a click at this point of the view reaches.
 * @param {number} x
 * @param {number} y
 * @param {Document | ShadowRoot} root
 * @param {Origin} origin
 * @returns {Element | null}
 */
function elementAt(x, y, root = document, origin = originOf(document)) {
    const [across, down] = [(x - origin.x) / origin.scale, (y - origin.y) / origin.scale];
    const front = root.elementFromPoint(across, down);
    // Text in a slot counts as the host's, though it is drawn in one of the host's own elements.
    const isHost = front?.shadowRoot === root;
    const hit = isHost ? (root.elementsFromPoint(across, down).find((each) => root.contains(each)) ?? front) : front;
    const inner = hit && documentIn(hit);
    if (inner) return elementAt(x, y, inner, originOf(inner)) ?? hit;
    const shadow = hit?.shadowRoot;
    return shadow && shadow !== root ? (elementAt(x, y, shadow, origin) ?? hit) : hit;
}

/**
 * @param {Element | null} hit
 * @param {number} x
 * @param {number} y
 */
function isOnScrollBar(hit, x, y) {
    const element =
        !hit || hit === hit.ownerDocument.documentElement ? scrollerOf(hit?.ownerDocument ?? document) : hit;
    const client = clientBoxOf(element, originOf(element.ownerDocument));
    return scrollsOf(element).includes(true) && (x >= client.right || y >= client.bottom || x < client.left);
}

/**
 * Brings a point of the element to the middle of all that scrolls around it. Unlike scrollIntoView, it moves nothing
 * that a person could not.
 * @param {Element} element
 * @param {number} x From the element's corner.
 * @param {number} y
 */
function reveal(element, x, y) {
    for (const outer of ancestry(element)) {
        const [across, down] = scrollsOf(outer);
        if (outer === element && outer !== scrollerOf(outer.ownerDocument)) continue;
        const box = placed(element.getBoundingClientRect(), originOf(element.ownerDocument));
        const origin = originOf(outer.ownerDocument);
        const client = clientBoxOf(outer, origin);
        outer.scrollBy({
            left: across ? (box.left + x - (client.left + client.right) / 2) / origin.scale : 0,
            top: down ? (box.top + y - (client.top + client.bottom) / 2) / origin.scale : 0,
            behavior: /** @type {ScrollBehavior} */ ("instant"),
        });
    }
}
