#pragma once

#include "formats/model/scope_name.h"
#include "recorder/ui/capabilities.h"

#include <QRect>
#include <QVariant>

#include <memory>
#include <tuple>

namespace reprise::probe {

class Toolkit;

/// Equal for all Elements that stand for the same thing, for as long as one of them is kept.
struct Identity {
    enum Kind { Whole, Tab, MenuEntry, Row, Cell, Column, PaintedPart, Shape, Link, PageNode };

    /// The widget or item that it is, or is a part of.
    const void* owner = nullptr;
    /// Tells it from the other parts of that kind.
    std::size_t part = 0;
    Kind kind = Whole;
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
    /// A number that stays the same for as long as nothing about it or in it has changed. 0 if that cannot be
    /// known.
    virtual quint64 revision() const { return 0; }
    virtual Role role() const = 0;
    /// What a person would call it, best first.
    virtual QStringList names() const = 0;
    virtual QString id() const { return {}; }
    /// The name of its C++ or QML class.
    virtual QString className() const { return {}; }
    /// Whether that class says more than its role does.
    virtual bool hasTellingClass() const { return false; }
    /// The object whose Qt properties are its own.
    virtual const QObject* propertyHolder() const { return nullptr; }
    /// What it has in place of properties if it is no object, such as a cell's font.
    virtual QVariantMap otherProperties() const { return {}; }
    /// What it shows, if it is the kind of thing that shows something.
    virtual std::optional<QString> text() const { return std::nullopt; }
    /// The text that its delegate paints, where that is not `text`. It is costly, so only checks and reads
    /// ask.
    virtual std::optional<QString> paintedText() const { return std::nullopt; }
    /// Its text, or else its name, for a check or for `remember`. Refuses a password field.
    QString readableText() const;
    /// What has been entered, even in a password field, so it must never be reported. Nothing while the input
    /// is not valid.
    virtual std::optional<QString> entered() const { return text(); }
    /// The painted text, or else its own.
    std::optional<QString> displayedText() const;
    /// Its value is chosen, and never typed.
    bool onlySelects() const { return choosable() && !choosable()->textEditor(); }
    virtual QString tooltip() const { return {}; }
    virtual States states() const = 0;
    /// Whether its text needs more room than it has.
    virtual bool isTextClipped() const { return false; }
    /// Whether the name is only the text that it shows now.
    virtual bool namedByValue() const { return false; }
    /// Whether the name comes from a label that merely stands next to it, and may be a status that changes.
    virtual bool nameIsGuessed() const { return false; }
    /// The element that this label is the caption of.
    virtual ElementPtr captioned() const { return nullptr; }
    /// Whether it only holds other elements. An outline lists its children in its place.
    virtual bool isWrapper() const { return false; }
    /// A few more words for its line in an outline.
    virtual QString note() const { return {}; }
    /// Fills in what is particular to it in the result of `read`.
    virtual void report(wire::ElementInfo& result, RowRange rows) const;

    // Where it is.
    virtual Elements children(bool /*withHidden*/) const { return {}; }
    virtual ElementPtr window() const = 0;
    /// The widget or item that it lies in and moves with. Null if it is scrolled in that, or is a window.
    virtual ElementPtr container() const { return nullptr; }
    /// The scope names of its containers, outermost first. `addScope` makes them.
    virtual QStringList scopes() const = 0;
    /// Empty when it is shown. What is merely scrolled out of sight counts as shown.
    virtual QString whyHidden() const = 0;
    /// Why a person cannot see one that is not hidden, such as "is covered by button 'OK'". Empty if they
    /// can. It is costly, so only checks ask.
    virtual QString whyUnseen() const { return {}; }
    /// What it shows that Reprise cannot see into, such as "a video". Empty for most.
    virtual QString opaqueContent() const { return {}; }
    /// Whether that may well be texts and controls, so that nothing is known to be absent from it.
    virtual bool hidesContent() const { return false; }
    /// Why some of a web page's elements are not known now, such as "is still loading".
    virtual QString whyUnread() const { return {}; }
    /// Whether what it tells is from before the last input, as in a web page that has yet to be read again.
    virtual bool lagsBehind() const { return false; }
    /// Texts that it shows beside its own, and that are no elements.
    virtual QStringList innerTexts() const { return {}; }
    /// The dialog or popup that keeps input from it.
    virtual ElementPtr blocker() const = 0;
    /// It is still there, is shown, and has no dialog or popup in front of it.
    bool isReachable() const { return alive() && whyHidden().isEmpty() && !blocker(); }
    /// In screen coordinates.
    virtual QRect bounds() const = 0;
    /// A point at which a click would really reach it. Throws a Failure that says what is in the way.
    virtual WindowPoint clickablePoint(std::optional<QPoint> point) const = 0;
    /// The same for a target's `part`. Throws if it has no such part.
    virtual WindowPoint subControlPoint(SubControl part) const;
    /// Throws unless a click could reach it now. The failure may have a remedy, such as scrolling.
    void requireClickable() const { clickablePoint(std::nullopt); }
    /// Throws if it is hidden.
    void requireShown() const;
    /// Throws if it is hidden, is behind a dialog or popup, or is still moving. A hit test comes after this.
    void requireReachable() const;
    /// Call it just before a click at this point. Null if nothing could tell that the click has missed.
    virtual std::shared_ptr<PressWatch> watchPress(const WindowPoint& /*spot*/) const { return nullptr; }
    /// Where a drag takes hold of it.
    virtual WindowPoint dragStartPoint() const { return clickablePoint(std::nullopt); }
    /// Whether a drop has the same effect anywhere in it.
    virtual bool isDropZone() const { return false; }
    /// The side, if a drop at this screen position lands beside this row and not on it.
    virtual std::optional<steps::DropSide> sideAt(QPoint /*global*/) const { return {}; }
    /// For a view that creates only the elements on screen: a function that scrolls to those of this scope.
    virtual std::function<void()> remedyToCreate(const ScopeName& /*scope*/) const { return {}; }

    // Its rows and entries, which are too many to be children.
    virtual Elements rows(RowRange /*range*/) const { return {}; }
    /// Its cells or entries, on screen or not, whose text passes.
    virtual Elements search(const std::function<bool(const QString&)>& passes, std::size_t most) const;
    /// What a target's `row`, `item` and `column` name in it.
    ElementPtr part(const Target& target) const;
    /// For a row, cell or column: its view, and the `row`, `item` and `column` that name it there.
    virtual ElementPtr owner() const { return nullptr; }
    virtual Target partTarget() const { return {}; }
    virtual ElementPtr wholeRow() const { return nullptr; }
    /// The cell that this control edits or fills, if a step on that cell would reach it.
    virtual ElementPtr hostCell() const { return nullptr; }
    virtual std::optional<qsizetype> rowCount() const;
    virtual std::optional<QStringList> values() const { return std::nullopt; }
    /// The data behind `values`, where that orders better than its text does.
    virtual QVariantList sortKeys() const { return {}; }

    // What it can do. Each is null if it cannot, and is valid for as long as this object.

    virtual const Adjustable* adjustable() const { return nullptr; }
    virtual const Choosable* choosable() const { return nullptr; }
    virtual const Closable* closable() const { return nullptr; }
    virtual const Editable* editable() const { return nullptr; }
    virtual const Focusable* focusable() const { return nullptr; }
    virtual const Menu* menu() const { return nullptr; }
    virtual const MenuEntry* menuEntry() const { return nullptr; }
    virtual const Paged* paged() const { return nullptr; }
    virtual const Pressable* pressable() const { return nullptr; }
    virtual const Resizable* resizable() const { return nullptr; }
    virtual const Scrollable* scrollable() const { return nullptr; }
    virtual const Selectable* selectable() const { return nullptr; }
    virtual const Tabular* tabular() const { return nullptr; }
    virtual const TextLayout* textLayout() const { return nullptr; }
    virtual const ViewItem* viewItem() const { return nullptr; }
    /// By default it is read from `states`.
    virtual std::optional<Checkable> checkable() const;
    /// Whether only checking another of its group unchecks it.
    virtual bool isExclusive() const { return false; }

    virtual void activateWindow() const = 0;

    /// The element that typing into this one ends up in.
    ElementPtr typingField();
    bool isPassword() const { return role() == Role::Password; }
    virtual QString name() const { return names().value(0); }
    /// Its name, or nothing if that is only the text that it shows now and its id will last longer.
    QString lastingName() const { return namedByValue() && !id().isEmpty() ? QString() : name(); }
    /// What the alias of a password that is typed into it is made from.
    QString nameOrId() const { return name().isEmpty() ? id() : name(); }
    bool is(ElementState state) const { return states().contains(state); }
    /// "button 'Save'".
    virtual QString describe() const;
    /// The failure of a step that asks what this element can never do.
    Failure cannot(const QString& what) const;

protected:
    /// For a capability, whose calls are const, to hand out the element that it belongs to.
    ElementPtr self() const { return std::const_pointer_cast<Element>(shared_from_this()); }
    /// Whether it is in a transition, so that a click might miss it.
    virtual bool isMoving() const { return false; }
    /// The failure for input that a dialog or popup keeps from it.
    virtual Failure blockedBy(const Element& blocking) const;
    /// The failure for one that is out of view, and the remedy that scrolls to it.
    Failure outOfView(std::function<void()> remedy) const;
    Failure coveredBy(const QString& cover, std::function<void()> remedy = {}) const;
    /// What every call throws once the thing is gone.
    static Failure gone();
    /// Where a target's `point` is, given the element's own rectangle. Throws if it is outside.
    QPoint pointWithin(const QRect& whole, QPoint point) const;
    /// Throws if the element is disabled. Ask it last, when nothing else is in the way of input.
    void requireEnabled() const;
};

/// Whether something with this opacity counts as hidden.
inline bool isTransparent(qreal opacity) {
    return opacity < 0.01;
}

/// Where to try a click: the middle first, then a grid, for an element that is partly covered.
QList<QPoint> pointsIn(const QRect& rect);

QStringList namesOf(const Elements& elements);
/// Those with exactly this name. If there is none, those whose name differs only in its decoration.
Elements bestNamed(Elements elements, const QString& name);
/// Checked, Unchecked or Mixed. Nothing for an element that cannot be checked.
std::optional<ElementState> checkStateOf(const Element& element);

/// Visits `root` and everything in it, in reading order.
void walk(const ElementPtr& root, bool withHidden, const std::function<void(const ElementPtr&)>& visit);

} // namespace reprise::probe
