// The entry of the scripts that Reprise runs in a page. They run in an isolated world, so the page can neither see nor
// change them. A call is data, and is never evaluated.

const watchedEvents = ["pointerdown", "pointerup", "pointermove", "keydown", "keypress", "keyup", "scroll"];
/** A scroll that is animated moves at least this often, in milliseconds. */
const scrollPause = 60;
/** A longer animation shows work in progress, and is not waited for. */
const longestMotion = 2000;

/** @returns {State} */
function stateOfPage() {
    const world = /** @type {Record<symbol, State | undefined>} */ (/** @type {unknown} */ (window));
    const slot = Symbol.for("reprise");
    /** @type {State} */
    const state = world[slot] ?? {
        document: String(Math.random()),
        keys: new WeakMap(),
        lastKey: 0,
        listed: new Map(),
        passwords: new WeakSet(),
        passwordNames: new Set(),
        listener: (event) => observe(state, event),
        inputs: 0,
        typing: null,
        presses: 0,
        pressed: [],
        hovered: null,
        scrolledAt: new Map(),
        moving: new Set(),
    };
    return (world[slot] = state);
}

/**
 * Input and scripts reach a page by different ways. The count tells the probe that a reading comes after its input.
 * @param {State} state
 * @param {Event} event
 */
function observe(state, event) {
    if (!event.isTrusted) return;
    const target = /** @type {Element} */ (event.composedPath()[0]);
    if (event.type === "scroll") {
        const page = /** @type {Document} */ (event.target);
        state.scrolledAt.set(page.documentElement ?? target, performance.now());
        return;
    }
    if (event.type === "pointermove") {
        state.hovered = target;
        return;
    }
    if (state.typing) state.inputs++;
    const { key, ctrlKey, altKey, metaKey } = /** @type {KeyboardEvent} */ (event);
    const types = event.type === "keydown" && (key.length === 1 || key === "Enter") && !ctrlKey && !altKey && !metaKey;
    state.typing = types ? event : null;
    if (!types && event.type !== "keypress") state.inputs++;
    if (event.type === "pointerdown") {
        state.presses++;
        state.pressed = nodesAround(state, target).map((node) => node.key);
    }
}

/**
 * Adding a listener again does nothing, and a document that is written anew has lost it.
 * @param {State} state
 * @param {Document} page
 */
function listenTo(state, page) {
    for (const type of watchedEvents)
        page.defaultView?.addEventListener(type, state.listener, { capture: true, passive: true });
    for (const animation of page.getAnimations()) {
        const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
        if (!effect?.target || animation.playState !== "running") continue;
        const left = Number(effect.getComputedTiming().endTime) - Number(animation.currentTime);
        const properties = effect.getKeyframes().flatMap(Object.keys).join();
        if (
            left <= longestMotion &&
            /transform|translate|scale|opacity|left|top|right|bottom|width|height/i.test(properties)
        )
            state.moving.add(effect.target);
    }
}

/**
 * @param {Document | ShadowRoot} root
 * @returns {Element | null}
 */
function focusIn(root) {
    const active = root.activeElement;
    const inner = active && (active.shadowRoot ?? documentIn(active));
    return (inner && focusIn(inner)) ?? active;
}

/**
 * Two lines of JSON: the facts of the moment, and the tree. The probe parses the tree only if it has changed.
 * @param {State} state
 * @param {[number, number][]} points
 */
function read(state, points) {
    state.listed.clear();
    state.moving.clear();
    for (const [element, time] of state.scrolledAt) {
        if (performance.now() - time < scrollPause) state.moving.add(element);
        else state.scrolledAt.delete(element);
    }
    const view = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    const tree = readDocument(state, document, view, { opacity: 1, moving: false });
    for (const listed of state.listed.values()) findSpot(state, listed, view);
    const focus = /** @type {HTMLInputElement | null} */ (focusIn(document));
    const focusOwner = focus && isLeftToItsLabel(focus) ? (focus.labels?.[0] ?? null) : focus;
    const facts = {
        document: state.document,
        readyState: document.readyState,
        isBlank: document.URL === "about:blank" && !document.body?.hasChildNodes(),
        title: document.title,
        width: innerWidth,
        pixelRatio: devicePixelRatio,
        scrolls: !!document.documentElement && scrollsOf(scrollerOf(document)).includes(true),
        isAnimating: state.moving.size > 0,
        inputs: state.inputs + (state.typing?.defaultPrevented ? 1 : 0),
        presses: state.presses,
        pressed: state.pressed,
        hasDrawnContent: performance.getEntriesByName("first-contentful-paint", "paint").length > 0,
        hasSeenPointer: !!state.hovered,
        hovered: nodesAround(state, state.hovered)[0]?.key,
        focused: nodesAround(state, focusOwner).find((node) => node.key > 0)?.key,
        hits: points.map((point) => describeHit(state, point)),
    };
    return JSON.stringify(facts) + "\n" + JSON.stringify(tree);
}

/**
 * @param {Call} call
 * @returns {string}
 */
function handle(call) {
    const state = stateOfPage();
    if (call.call === "read") return read(state, call.points);
    const element = call.key ? state.listed.get(call.key)?.element : scrollerOf(document);
    const field = /** @type {HTMLInputElement} */ (element);
    if (!element || call.document !== state.document) return "";
    switch (call.call) {
        case "reveal":
            reveal(element, call.x, call.y);
            break;
        case "scroll": {
            const [side, spare] = call.sideways
                ? ["left", element.scrollWidth - element.clientWidth]
                : ["top", element.scrollHeight - element.clientHeight];
            element.scrollTo({
                [side]: (spare * call.percent) / 100,
                behavior: /** @type {ScrollBehavior} */ ("instant"),
            });
            break;
        }
        case "focus":
            field.focus();
            break;
        case "selectAll":
            if (element.matches("input, textarea")) field.select();
            else element.ownerDocument.getSelection()?.selectAllChildren(element);
            break;
        case "setValue":
            field.value = call.value;
            for (const type of ["input", "change"])
                field.dispatchEvent(new Event(type, { bubbles: true, composed: type === "input" }));
            break;
    }
    return "";
}
