#pragma once

#include "recorder/core/input.h"

#include <QRect>
#include <QVariant>

#include <memory>
#include <tuple>

namespace reprise::probe {

class Toolkit;
class Element;
using ElementPtr = std::shared_ptr<Element>;
using Elements = std::vector<ElementPtr>;

/// The same for every Element that stands for the same thing, while one of them is kept.
struct Identity {
    const void* owner = nullptr;
    std::size_t part = 0;
    int kind = 0;
    bool operator==(const Identity&) const = default;
    bool operator<(const Identity& other) const {
        return std::tie(owner, part, kind) < std::tie(other.owner, other.part, other.kind);
    }
};

/// Which rows of a view to list.
struct RowRange {
    /// From 1; 0 lists the rows that are on screen.
    int first = 0;
    int most = 50;
};

/// Something on screen that a target can name. Toolkit adapters derive from it. It holds only guarded
/// pointers: once the thing is gone `alive` is false and every other call throws Failure. GUI thread only.
class Element : public std::enable_shared_from_this<Element> {
public:
    virtual ~Element() = default;

    // What it is.
    virtual Toolkit& toolkit() const = 0;
    virtual bool alive() const = 0;
    virtual Identity identity() const = 0;
    /// The same for as long as nothing about it or in it has changed. 0 if that cannot be known.
    virtual quint64 stamp() const { return 0; }
    virtual QString role() const = 0;
    /// What a person would call it, best first.
    virtual QStringList names() const = 0;
    virtual QString id() const { return {}; }
    /// The toolkit's name for its kind.
    virtual QString className() const { return {}; }
    /// What it shows, if it is the kind of thing that shows something.
    virtual std::optional<QString> text() const { return std::nullopt; }
    /// For capture alone: what a person has entered, also a password. Nothing while that is not valid.
    virtual std::optional<QString> entered() const { return text(); }
    /// Its value is chosen, and never typed.
    virtual bool onlySelects() const { return false; }
    virtual QString tooltip() const { return {}; }
    virtual QStringList states() const = 0;
    /// Whether the name is only the text that it shows now.
    virtual bool namedByValue() const { return false; }
    /// Whether the name comes from a label that merely stands next to it, and may be a status that changes.
    virtual bool nameIsGuessed() const { return false; }
    /// The element that this label is the caption of.
    virtual ElementPtr captioned() const { return nullptr; }
    /// A mere wrapper: outlines list its children in its place.
    virtual bool isPlain() const { return false; }
    /// A few more words for its line in an outline.
    virtual QString note() const { return {}; }
    /// More members for the result of `read`.
    virtual void report(json::object& /*result*/, RowRange /*rows*/) const {}

    // Where it is.
    virtual Elements children(bool /*withHidden*/) const { return {}; }
    virtual ElementPtr window() const = 0;
    /// The `tab:`, `section:` and `id:` tags of its containers, outermost first.
    virtual QStringList scopes() const = 0;
    /// Empty when it is shown. What is merely scrolled out of sight counts as shown.
    virtual QString whyHidden() const = 0;
    /// The dialog or popup that keeps input from it.
    virtual ElementPtr blocker() const = 0;
    /// In screen coordinates.
    virtual QRect bounds() const = 0;
    /// Where input would really reach it. Throws what is in the way.
    virtual Spot spot(std::optional<QPoint> point) const = 0;
    /// Where a drag takes hold of it.
    virtual Spot grip(std::optional<QPoint> point) const { return spot(point); }
    /// A drop counts the same anywhere in it.
    virtual bool isDropZone() const { return false; }
    /// "before" or "after", if a drop at this screen position lands beside this row and not on it.
    virtual QString sideAt(QPoint /*global*/) const { return {}; }
    /// What would create the elements of this scope, in a view that has only those which are on screen.
    virtual std::function<void()> creatorOf(const QString& /*scope*/) const { return {}; }

    // Its rows and entries, which are too many to be children.
    virtual Elements rows(RowRange /*range*/) const { return {}; }
    /// Its cells or entries, on screen or not, whose text passes.
    virtual Elements search(const std::function<bool(const QString&)>& /*passes*/,
                            std::size_t /*most*/) const {
        return {};
    }
    /// What a target's `row`, `item` and `column` name in it.
    virtual ElementPtr part(const json::object& target) const;
    /// For a row, cell or column: its view, and the target members that name it there.
    virtual ElementPtr owner() const { return nullptr; }
    virtual json::object partTarget() const { return {}; }
    virtual ElementPtr wholeRow() const { return nullptr; }
    /// The cell that this control edits or fills, if a step on that cell would reach it.
    virtual ElementPtr hostCell() const { return nullptr; }
    virtual std::optional<qsizetype> rowCount() const;
    virtual std::optional<QStringList> values() const { return std::nullopt; }
    /// The data behind `values`, where that orders better than its text does.
    virtual QVariantList sortKeys() const { return {}; }

    // What can be done to it. Each verifies that it happened.
    virtual void activateWindow() const = 0;
    virtual Task<> click(Job& job, Click click, std::optional<QPoint> point);
    virtual Task<> focus(Job& job);
    virtual Task<> type(Job& job, QString text, bool commit);
    virtual Task<> setChecked(Job& job, bool checked);
    /// With no item, selects the element itself.
    virtual Task<> select(Job& job, QStringList item);
    virtual Task<> setExpanded(Job& job, bool expanded);
    virtual Task<> scroll(Job& job, json::value to);
    virtual Task<> openMenu(Job& job);
    virtual Task<> close(Job& job);
    /// The caller verifies this one.
    virtual Task<> resize(Job& job, QSize size);
    /// The element that typing into this one ends up in.
    virtual ElementPtr typingField() { return shared_from_this(); }

    virtual QString name() const { return names().value(0); }
    bool is(const char* state) const { return states().contains(QLatin1String(state)); }
    /// "button 'Save'".
    virtual QString describe() const;

protected:
    Failure cannot(const QString& what) const;
    /// Sends one key a character, or a named key, to whatever has the focus in its window.
    Task<> sendKeys(Job& job, std::vector<Key> keys);
    /// A plain left click wherever `aim` says.
    Task<> clickAt(Job& job, const std::function<Spot()>& aim, Click click = Click());
    /// Clicks until the state is reached; a three-state box may need two.
    Task<> toggle(Job& job, const std::function<Spot()>& aim, bool checked);
    /// Waits for the effect of input. If the app took the element away or asks a question, that is the
    /// effect.
    Task<> confirm(Job& job, const std::function<bool()>& happened, const QString& otherwise);
};

/// Where to try a click: the middle first, then a grid, for an element that is partly covered.
QList<QPoint> pointsIn(const QRect& rect);

/// Visits `root` and everything in it, in reading order.
void walk(const ElementPtr& root, bool withHidden, const std::function<void(const ElementPtr&)>& visit);

} // namespace reprise::probe
