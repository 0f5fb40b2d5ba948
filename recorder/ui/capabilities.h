#pragma once
#include "recorder/platform/input.h"
#include "recorder/ui/signal_watch.h"

#include <QModelIndex>
#include <QStringList>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace reprise::probe {

// What an element can do. An adapter implements a capability with facts and primitive operations, none of
// which waits. The order of the operations, the waiting and the verifying are in steps/, once for all
// toolkits. As with Element, any call may throw Failure.

class Element;
class Table;
using ElementPtr = std::shared_ptr<Element>;
using Elements = std::vector<ElementPtr>;
using Roles = QList<Role>;
using States = QList<ElementState>;

/// Watches one click, from before its press.
class PressWatch {
public:
    virtual ~PressWatch() = default;
    /// Sees every event of the app, if it has asked Toolkits to.
    virtual void observe(QObject* /*receiver*/, const QEvent* /*event*/) {}
    /// Asked after the release. Words that follow the element's name, if it did not take the click.
    virtual QString whyMissed() const = 0;
    /// Whether nothing else took the click either, so that no test can have meant it.
    virtual bool hadNoEffect() const { return false; }
};

/// It can take the keyboard focus.
class Focusable {
public:
    virtual ~Focusable() = default;
    virtual bool hasFocus() const = 0;
    virtual void takeFocus() const = 0;
    /// Keys reach a window without it having the focus itself.
    virtual bool isTopLevel() const = 0;
    /// The widget that shows it, which needs the focus too.
    virtual ElementPtr focusHost() const { return nullptr; }
};

/// Its text is replaced by typing. It is Focusable too, and `Element::entered` gives its content.
class Editable {
public:
    virtual ~Editable() = default;
    virtual bool isReadOnly() const = 0;
    virtual bool isMultiLine() const { return false; }
    virtual bool hasInputMask() const { return false; }
    virtual bool hasAcceptableInput() const { return true; }
    virtual void selectAll() const = 0;
    /// May refuse text that the field cannot hold.
    virtual std::vector<Key> keysFor(const QString& text) const { return input::keysFor(text); }
    /// What its content should hold after this has been typed.
    virtual QString expectedContent(const QString& typed) const { return typed; }
    /// Otherwise it may add to the text or change its case, as a mask does.
    virtual bool keepsContentExactly() const { return false; }
    /// For a field of numbers: whether it holds the one that was typed. Nothing if that cannot be told.
    virtual std::optional<bool> holdsNumber(const QString& /*typed*/) const { return std::nullopt; }
    /// Its content without what the field keeps by itself, such as a unit.
    virtual QString withoutAffixes(const QString& content) const { return content; }
    /// Whether an inline completion is left selected after the typed text.
    virtual bool showsCompletionAfter(const QString& /*typed*/) const { return false; }
};

/// It knows where on screen each character of `Element::text` is.
class TextLayout {
public:
    virtual ~TextLayout() = default;
    /// Where a click at this screen position puts the caret.
    virtual int positionAt(QPoint global) const = 0;
    /// Where a click puts the caret at this position. The failure may have a remedy that scrolls there.
    virtual WindowPoint pointOf(int position) const = 0;
};

/// A slider, or another control whose value is set as its gesture would set it, with the same signals.
class Adjustable {
public:
    struct Plan {
        /// Words that follow the element's name, if it does not offer the value.
        QString outOfRange;
        /// Each runs in a turn of the event loop of its own.
        std::vector<std::function<void()>> moves;
        std::function<bool()> isSet;
        /// What a message calls the value.
        QString noun = "value";
        bool needsFocus = true;
        bool commitsWithEnter = false;
    };

    virtual ~Adjustable() = default;
    /// Refuses text that is no value of this control.
    virtual Plan planToSet(const QString& text) const = 0;
};

/// A combo box. `Element::values` gives its items.
class Choosable {
public:
    virtual ~Choosable() = default;
    /// Where text is typed, or null if its value can only be chosen.
    virtual ElementPtr textEditor() const = 0;
    virtual QString currentItem() const = 0;
    virtual bool isItemEnabled(int /*index*/) const { return true; }
    /// Where a click opens its list.
    virtual WindowPoint arrowPoint() const = 0;
    virtual bool isListOpen() const = 0;
    /// Null until the list has finished opening.
    virtual ElementPtr listRow(int index) const = 0;
    virtual void closeList() const = 0;
    /// For a list whose rows are no elements: the keys that choose the item while it is open.
    virtual std::vector<Key> keysToChoose(int /*index*/) const { return {}; }
};

/// It shows a check box, or stays down.
struct Checkable {
    Qt::CheckState state = Qt::Unchecked;
    /// Only checking another of its group unchecks it.
    bool exclusive = false;
};

/// A tab, row, shape or MDI window, which can become the selected one.
class Selectable {
public:
    virtual ~Selectable() = default;
    /// Nothing if the app alone decides what a click selects.
    virtual std::optional<bool> isSelected() const = 0;
    /// Asked after the click, if `isSelected` does not object. Words that follow its name, if nothing shows
    /// that it is selected.
    virtual QString whyNothingIsSelected() const { return {}; }
    /// Whether a click takes it out of the selection again.
    virtual bool clickDeselects() const { return false; }
    /// If this is not null, the element may be covered there, so it is raised and not clicked.
    virtual ElementPtr stackedIn() const { return nullptr; }
    virtual void raise() const {}
};

/// A tab bar or an MDI area, whose pages are Selectable.
class Paged {
public:
    virtual ~Paged() = default;
    virtual Elements pages() const = 0;
};

/// A button.
class Pressable {
public:
    struct Signals {
        std::unique_ptr<SignalWatch> pressed;
        std::unique_ptr<SignalWatch> clicked;
    };
    enum class MenuGesture { Click, ClickArrow, Hold };
    /// A toolbar that is too short offers the button as an entry of a menu.
    struct Overflow {
        ElementPtr menuButton;
        /// Null until that menu is open.
        std::function<ElementPtr()> entry;
    };

    virtual ~Pressable() = default;
    /// Nothing if its signals do not tell whether a click has fired it.
    virtual std::optional<Signals> watchClick() const { return std::nullopt; }
    /// Counts its clicks, if it repeats them while it is held. Otherwise it is null.
    virtual std::unique_ptr<SignalWatch> watchRepeats() const { return nullptr; }
    virtual std::optional<Overflow> overflow() const { return std::nullopt; }
    virtual bool hasMenu() const { return false; }
    virtual MenuGesture menuGesture() const { return MenuGesture::Click; }
    /// For `ClickArrow`.
    virtual WindowPoint menuArrowPoint() const { return {}; }
    /// For `Hold`.
    virtual void showMenu() const {}
};

/// A menu or a menu bar.
class Menu {
public:
    /// A menu may contain itself, so no walk goes deeper than this.
    static constexpr int deepest = 8;

    virtual ~Menu() = default;
    virtual Elements entries() const = 0;
    virtual void dismiss() const {}
};

class MenuEntry {
public:
    /// Gives the submenu while that is open, and otherwise null. It outlives the entry.
    using Submenu = std::function<ElementPtr()>;

    virtual ~MenuEntry() = default;
    /// Empty if it has none.
    virtual Submenu submenu() const = 0;
    /// Those of its submenu, as far as they are known while that is closed.
    virtual Elements entriesBelow() const { return {}; }
    /// The button behind which a menu bar that is too narrow keeps this entry.
    virtual ElementPtr overflowButton() const { return nullptr; }
    /// For an entry that is drawn nowhere: what opens its submenu. Throws if a person could not do that now.
    virtual std::function<void()> openFunction() const { return {}; }
    /// Whether its menu ignores a click until the pointer has moved some way in it.
    virtual bool needsPointerMotion() const { return false; }
    /// Null if no signal tells that it has been triggered.
    virtual std::unique_ptr<SignalWatch> watchTrigger() const { return nullptr; }
};

/// A list, table or tree.
class Tabular {
public:
    virtual ~Tabular() = default;
    virtual std::unique_ptr<Table> table() const = 0;
    virtual ElementPtr rowElement(const QModelIndex& row) const = 0;
    virtual ElementPtr cellElement(const QModelIndex& cell) const = 0;
    virtual ElementPtr columnElement(int column) const = 0;
    /// By default it asks the cell's element, which is slow in a large view.
    virtual bool isSelected(const QModelIndex& cell) const;
};

/// A row or a cell of a Tabular. What it says of a cell, a row says of the cell that stands for it.
class ViewItem {
public:
    enum class Editor { Text, Choice, CheckBox };
    enum class EditGesture { Click, DoubleClick, EditKey, CallEdit };
    enum class CommitGesture { None, Enter, LeaveEditor };

    /// The roles that an editor of this kind can have.
    static Roles rolesOf(Editor kind);

    virtual ~ViewItem() = default;
    /// The `row`, `item` and `column` that find the cell again after the app has filled the view anew.
    virtual Target cellPlace() const = 0;
    virtual QString cellText() const = 0;
    virtual bool isCurrent() const = 0;

    /// The first control in the cell that has one of these roles, or any role if none is given.
    virtual ElementPtr control(const Roles& roles) const = 0;
    /// Null if it shows none.
    virtual ElementPtr checkBox() const = 0;

    /// What a person would try, in order, until an editor is open. Throws if the cell has no such editor.
    virtual std::vector<EditGesture> editGestures(Editor kind) const = 0;
    virtual bool hasOpenEditor() const = 0;
    /// For `CallEdit`.
    virtual void edit() const {}
    /// It may be asked after the item has gone.
    virtual CommitGesture commitGesture(const Element& editor) const = 0;
    /// For `LeaveEditor`.
    virtual void leaveEditor() const {}
    /// Whether an edit through such an editor shows in `cellText`. Ask before the editor is opened.
    virtual bool textShowsEdit(Editor /*kind*/) const { return true; }
    /// Whether the cell's control stays there and holds the value itself, so that the model may never get it.
    virtual bool keepsValueInControl() const { return false; }
    /// The model's data for editing, where that can differ from what the cell shows.
    virtual QString storedText() const { return cellText(); }

    virtual bool canExpand() const = 0;
    virtual void setExpanded(bool expanded) const = 0;
};

class Scrollable {
public:
    virtual ~Scrollable() = default;
    virtual void scrollTo(Qt::Orientation orientation, int percent) const = 0;
};

class Closable {
public:
    /// Either `button` is clicked, or `close` is called.
    struct Plan {
        ElementPtr button;
        std::function<void()> close;
        /// For an element that may seem to be there still.
        std::function<bool()> isClosed = [] { return false; };
    };

    virtual ~Closable() = default;
    /// Asked once it is reachable. Throws if a person could not close it now.
    virtual Plan planToClose() const = 0;
};

class Resizable {
public:
    /// Either `resize` is called, or a border is dragged.
    struct Plan {
        std::function<void()> resize;
        WindowPoint dragFrom;
        WindowPoint dragTo;
    };

    virtual ~Resizable() = default;
    /// Asked once it is reachable. Throws if a person could not resize it now.
    virtual Plan planToResize(QSize size) const = 0;
};

} // namespace reprise::probe
