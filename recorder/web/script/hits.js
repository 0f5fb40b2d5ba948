// Where a click reaches each element that is in view, and what covers the others.

/** The middle first, then places for an element that is partly covered. */
const samples = [
    [0.5, 0.5],
    [0.1, 0.5],
    [0.9, 0.5],
    [0.5, 0.15],
    [0.5, 0.85],
    [0.03, 0.15],
    [0.97, 0.85],
];
const passiveRoles = new Set(["label", "widget", "section", "scroll"]);

/**
 * The listed elements that this one is, or is in, innermost first. The caption of a check box stands for the box.
 * @param {State} state
 * @param {Element | null} element
 */
function nodesAround(state, element) {
    const listed = (/** @type {number | undefined} */ key) => state.listed.get(key ?? 0)?.node;
    const nodes = ancestry(element).flatMap((each) => listed(state.keys.get(each)) ?? []);
    const ownText = nodes.length > 0 && listed(-nodes[0].key);
    if (ownText) nodes.unshift(ownText);
    const label = /** @type {HTMLLabelElement | null | undefined} */ (element?.closest("label"));
    const control = label?.control && listed(state.keys.get(label.control));
    const isToggle = control && ["checkbox", "radio"].includes(control.role) && passiveRoles.has(nodes[0]?.role);
    return isToggle ? [control, ...nodes] : nodes;
}

/**
 * Whether the cover paints over all of the box, and no scrolling would move it away.
 * @param {Element} cover
 * @param {Element} element
 * @param {Box} box
 */
function hidesAllOf(cover, element, box) {
    const shared = new Set(ancestry(element));
    const layers = ancestry(cover).filter((each) => !shared.has(each));
    const contains = (/** @type {Element} */ outer, /** @type {Box} */ inner) => {
        const { left, top, right, bottom } = placed(outer.getBoundingClientRect(), originOf(outer.ownerDocument));
        return left <= inner.left && top <= inner.top && right >= inner.right && bottom >= inner.bottom;
    };
    const view = clientBoxOf(scrollerOf(document), originOf(document));
    const isBar = (/** @type {Element} */ each) => /fixed|sticky/.test(styleOf(each).position) && !contains(each, view);
    return (
        layers.every((each) => Number(styleOf(each).opacity) > 0.9 && !isBar(each)) &&
        layers.some((each) => styleOf(each).backgroundColor.startsWith("rgb(") && contains(each, box))
    );
}

/**
 * Fills in the node's `spot`, or else its `cover`.
 * @param {State} state
 * @param {{element: Element, node: PageNode, origin: Origin}} listed
 * @param {Box} view
 */
function findSpot(state, { element, node, origin }, view) {
    const labels = ["checkbox", "radio"].includes(node.role) ? /** @type {HTMLInputElement} */ (element).labels : null;
    // A link may go on in the next line.
    const rects = [element, ...Array.from(labels ?? [])].flatMap((each) => Array.from(each.getClientRects()));
    const boxes = rects.map((rect) => overlap(placed(rect, origin), view)).filter((box) => !isEmpty(box));
    const ignoresPointer = boxes.length > 0 && passiveRoles.has(node.role) && styleOf(element).pointerEvents === "none";
    /** @type {Element | null} */
    let cover = null;
    for (const { left, top, right, bottom } of boxes.slice(0, 4)) {
        for (const [across, down] of samples) {
            const [x, y] = [left + (right - left) * across, top + (bottom - top) * down];
            const hit = elementAt(x, y);
            const nodes = nodesAround(state, hit);
            const depth = nodes.indexOf(node);
            const isBehind = !hit || ancestry(element).includes(hit);
            if (depth >= 0 || (ignoresPointer && isBehind)) {
                // A click on a control in it would do something else, so that is the last choice.
                const isOwn = nodes.slice(0, Math.max(depth, 0)).every((inner) => passiveRoles.has(inner.role));
                if (isOwn || !node.spot) node.spot = [x, y];
                if (isOwn) return;
            } else if (!isBehind) {
                cover = cover ?? hit;
            }
        }
    }
    if (node.spot || !cover) return;
    node.cover = nodesAround(state, cover)[0]?.key;
    if (!node.unseen && hidesAllOf(cover, element, node.box)) node.unseen = "covered";
}

/**
 * What a click at this point reaches.
 * @param {State} state
 * @param {[number, number]} point
 */
function describeHit(state, [x, y]) {
    const hit = elementAt(x, y);
    const nodes = nodesAround(state, hit);
    const spot = nodes[0]?.spot;
    return {
        x,
        y,
        keys: nodes.map((node) => node.key),
        likeSpot: !!spot && elementAt(...spot) === hit,
        onScrollBar: isOnScrollBar(hit, x, y),
    };
}
