// What the page's scripts and recorder/web/reading.h exchange, and what the scripts keep between calls.

/** In CSS pixels, from the corner of the view. */
interface Box {
    left: number;
    top: number;
    right: number;
    bottom: number;
}

/** Where a document lies in the view, and how much a transform has scaled it. */
interface Origin {
    x: number;
    y: number;
    scale: number;
}

/** One element of Reprise. */
interface PageNode {
    key: number;
    role: string;
    tag: string;
    box: Box;
    children: PageNode[];
    id?: string;
    names?: string[];
    text?: string;
    tooltip?: string;
    states?: string[];
    /** What a table or a list makes of it. */
    part?: "row" | "header" | "cell";
    /** The scope that it gives to what is in it. */
    section?: string;
    /** The key of the control that this label names. */
    captions?: number;
    /** What it shows that cannot be read. */
    opaque?: string;
    unseen?: "noSize" | "transparent" | "cutOff" | "covered";
    /** Where a click reaches it. */
    spot?: [number, number];
    /** The key of what lies over it. */
    cover?: number;
    moving?: boolean;
    scrolls?: boolean;
    multiLine?: boolean;
    items?: { text: string; enabled: boolean }[];
    range?: [number, number];
    password?: { length: number; start: number; end: number; revealed: boolean };
}

/** What an element passes on to those in it. */
interface Surroundings {
    origin: Origin;
    /** What a person can see or scroll to, for an element in the flow and for one that is placed absolutely. */
    reach: Box;
    absoluteReach: Box;
    viewport: Box;
    opacity: number;
    moving: boolean;
    inTable: boolean;
}

/** What is known of an element before those in it are read. */
interface Reading {
    element: Element;
    style: CSSStyleDeclaration;
    role: string;
    part: PageNode["part"];
    opaque: string;
    box: Box;
    reach: Box;
    scrolls: boolean;
    inner: Surroundings;
}

/** What an element and all in it amount to. */
interface Content {
    nodes: PageNode[];
    /** The text that joins the line around it. */
    inline: string;
    all: string;
}

interface State {
    document: string;
    keys: WeakMap<Element, number>;
    lastKey: number;
    /** Those of the last reading. */
    listed: Map<number, { element: Element; node: PageNode; origin: Origin }>;
    passwords: WeakSet<Element>;
    passwordNames: Set<string>;
    listener: (event: Event) => void;
    /** How many presses and releases of keys and buttons the page has handled. */
    inputs: number;
    /** A key that is down, and whose character is still on its way. */
    typing: Event | null;
    presses: number;
    /** The keys of what got the last press, and of all around that. */
    pressed: number[];
    hovered: Element | null;
    scrolledAt: Map<Element, number>;
    moving: Set<Element>;
}

/** A call on one element. Key 0 is the page itself. */
type Action = { document: string; key: number } & (
    | { call: "reveal"; x: number; y: number }
    | { call: "scroll"; sideways: boolean; percent: number }
    | { call: "focus" | "selectAll" }
    | { call: "setValue"; value: string }
);

type Call = { call: "read"; points: [number, number][] } | Action;
