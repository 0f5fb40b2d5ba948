#pragma once

#include "recorder/ui/capabilities.h"

#include <QHash>
#include <QRectF>

namespace reprise::probe::web {

/// Stands for one element of one document. 0 is the page itself.
using NodeKey = int;

/// An element of a page, as script/types.d.ts describes it. Places are in CSS pixels, from the view's corner.
struct Node {
    enum class Part { None, Row, Header, Cell };
    enum class Unseen { No, NoSize, Transparent, CutOff, Covered };
    struct Item {
        QString text;
        bool isEnabled = true;
    };
    /// All that a page tells of a password.
    struct Password {
        int length = 0;
        int selectionStart = 0;
        int selectionEnd = 0;
        bool isRevealed = false;
    };

    NodeKey key = 0;
    NodeKey parent = 0;
    std::vector<NodeKey> children;
    Role role = Role::Scroll;
    QString tag;
    QString id;
    QStringList names;
    std::optional<QString> text;
    QString tooltip;
    States states;
    Part part = Part::None;
    QString section;
    NodeKey captions = 0;
    QString opaque;
    Unseen unseen = Unseen::No;
    QRectF box;
    std::optional<QPointF> spot;
    NodeKey cover = 0;
    bool isMoving = false;
    bool scrolls = false;
    bool isMultiLine = false;
    std::vector<Item> items;
    double least = 0;
    double most = 0;
    Password password;
};

using Tree = QHash<NodeKey, Node>;

/// What a click at a point reaches.
struct Hit {
    QPointF point;
    /// Innermost first.
    QList<NodeKey> keys;
    /// A click at the innermost one's spot reaches the very same element of the document.
    bool isLikeSpot = false;
    bool isOnScrollBar = false;
};

/// What a page says of itself at one moment, beside its tree.
struct Facts {
    /// It differs for each document that is loaded.
    QString document;
    bool isParsed = false;
    bool isComplete = false;
    /// It is the empty document that stands in until a view has loaded one.
    bool isBlank = false;
    QString title;
    double width = 0;
    double pixelRatio = 1;
    bool scrolls = false;
    bool isAnimating = false;
    /// How many presses and releases of keys and buttons it has handled.
    int inputs = 0;
    /// How many of those were presses of a button, and what got the last one, innermost first.
    int presses = 0;
    QList<NodeKey> pressed;
    /// Whether a text or a picture of it has reached the screen.
    bool hasDrawnContent = false;
    bool hasSeenPointer = false;
    NodeKey hovered = 0;
    NodeKey focused = 0;
    std::vector<Hit> hits;
};

/// Nothing if the text is no reading.
std::optional<Facts> parseFacts(const QString& json);
Tree parseTree(const QString& json);

} // namespace reprise::probe::web
