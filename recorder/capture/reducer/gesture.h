#pragma once

#include "formats/model/input_outcome.h"
#include "formats/steps/step.h"
#include "recorder/capture/reducer/facts.h"

#include <chrono>
#include <vector>

/// What a person has done, in terms that are the same for every toolkit. An adapter reports each gesture
/// before the app has seen its event, so the facts in it are those that the person saw.
namespace reprise::capture {

using Milliseconds = std::chrono::milliseconds;

/// The modifier keys that are down.
struct HeldKeys {
    bool ctrl = false;
    bool alt = false;
    bool shift = false;
    bool meta = false;

    bool any() const { return shift || anyButShift(); }
    bool anyButShift() const { return ctrl || alt || meta; }
};

// The pointer.

enum class Button { Left, Right, Middle, Back, Forward, Other };

struct Pointer {
    Button button = Button::Left;
    HeldKeys held;
    Position position;
    /// The timestamp of the event.
    Milliseconds time{};
};

/// The part of an element that a press has hit.
enum class Part {
    Body,
    /// The check box of an element that is more than a check box, such as a cell or a group box.
    CheckBox,
    BranchArrow,
    /// The button that closes a tab.
    CloseButton,
    /// The draggable border of a column or a dock.
    Border,
    RowHeader,
    /// The arrow of a combo that can also be typed into, or of a button that also has a menu.
    Arrow,
    FloatButton,
    /// What only brings other things into view, such as a scroll bar, or only resizes the window.
    Decoration,
};

/// What an adapter knows of how an element takes the pointer.
struct PointerTraits {
    /// It is one of the toolkit's own buttons, and not merely used as one.
    bool isButton = false;
    /// It is a named part of something that the app paints.
    bool isPaintedPart = false;
    /// The app may do something different at each point of it, whatever its role suggests.
    bool isCanvas = false;
    /// The app can attach pointer handlers to any element, as in QML. Otherwise a control does only what its
    /// class does.
    bool mayHaveHandlers = false;
    /// The toolkit lets a person drag tabs.
    bool tabsMove = false;
    /// If it can be checked, a click anywhere in it does that, and not only one on `Part::CheckBox`.
    bool togglesAnywhere = false;
    /// It can also be partly checked, so the state that a click leaves is not known.
    bool isTristate = false;
    /// It runs a command, as a tool button does, even if it also stays down.
    bool runsCommand = false;
    /// It is a row or a cell whose view tells the app of a click even if the row is disabled.
    bool isInEnabledView = false;
    /// It is a tray's icon or message, and the app never learns where in it a click has landed.
    bool isTrayItem = false;
};

struct Size {
    int width = 0;
    int height = 0;
};

/// What the pointer had to rest on for an element to show.
struct Revealer {
    ElementFacts element;
    /// Where in it, if that may matter.
    std::optional<Position> position;
};

struct PointerPressed {
    Pointer pointer;
    ElementFacts element;
    Part part = Part::Body;
    PointerTraits traits;
    /// The app draws the arrows of branches itself, so only the effect of a click tells that it hit one.
    bool mayHitBranchArrow = false;
    /// For a border.
    Size size;
    Lazy<std::optional<Revealer>> revealedBy;
    /// The size of its window, if the window manager has chosen that to fill the screen.
    Lazy<std::optional<steps::Resize>> filledWindow;
};

/// A press has moved the focus, and the app has answered that with a dialog before the element got the press.
struct PressCutOff {
    ElementFacts element;
    Position position;
};

/// The app still shows what the pointer has brought about by resting on an element, such as a status tip.
struct PointerRested {
    Revealer on;
};

/// The pointer has moved with a button down.
struct PointerDragged {
    /// From where that button went down.
    Offset offset;
    Milliseconds time{};
};

/// Where a drag ends.
struct Destination {
    ElementFacts element;
    /// Set if the drop lands beside a row, and not on it.
    std::optional<steps::DropSide> side;
};

/// What is under the pointer at the end of a drag.
struct Landing {
    Destination destination;
    /// It is a drop area, or the row of one, and the toolkit says that the drag is in it.
    bool holdsDrag = false;
    /// It is a part of the same view as the dragged element.
    bool inSameView = false;
};

/// A button in the button row of the dialog that an `answer` step would address.
struct DialogButton {
    std::string name;
    /// How many buttons of the dialog have this name.
    int namesakes = 1;
    /// The `window` value that knows the dialog by its title.
    std::string window;
    std::optional<MessageKind> icon;
};

/// The element that was pressed, as it is at the release.
struct PressedElement {
    bool containsPointer = true;
    /// A button has not gone down: the press missed its box and text, or the app took it for something else.
    bool ignoredPress = false;
    /// A button has taken the press for the second half of a double click, and does nothing for that.
    bool ignoredSecondClick = false;
    /// The press has disabled it.
    bool disabled = false;
    /// How often a button has fired while it was held.
    int repeats = 0;
    Size size;
    /// The place in its text that the pointer is at.
    Lazy<std::optional<Caret>> caret;
    Lazy<std::optional<DialogButton>> dialogButton;
};

/// What holds the pointer's grab at the release.
enum class Grabber {
    Other,
    /// It only scrolls.
    ScrollView,
    /// Where it is let go means something: it snaps to an item, or has been pulled beyond its end.
    SnappingView,
    SwipeView,
    SwipeDelegate,
    ClosedDrawer,
    OpenDrawer,
};

/// What the pointer has swiped.
struct Swiped {
    /// For a drawer that was closed, its window.
    ElementFacts element;
    /// That of the page, row or drawer that moves.
    Size size;
    /// Nothing in it would take a swipe for itself, wherever that starts.
    bool takesSwipeAnywhere = false;
};

struct PointerReleased {
    Pointer pointer;
    /// Nothing if it has gone.
    std::optional<PressedElement> pressed;
    Grabber grabber = Grabber::Other;
    /// Nothing unless the grabber follows the pointer.
    Lazy<std::optional<Swiped>> swiped;
    /// Nothing if the toolkit has nothing there that could take a drag.
    Lazy<std::optional<Landing>> landing;
};

/// What an adapter knows of how an element takes the wheel.
struct WheelTraits {
    /// If it holds a value, the wheel steps that value.
    bool stepsValue = false;
    /// It, or something around it, may use the wheel for more than scrolling.
    bool hasHandler = false;
};

struct WheelTurned {
    Pointer pointer;
    ElementFacts element;
    WheelTraits traits;
    /// In eighths of a degree, as in QWheelEvent::angleDelta.
    int angle = 0;
    bool sideways = false;
};

/// The end of a drag and drop.
struct Dropped {
    Pointer pointer;
    std::optional<Destination> destination;
    bool fromThisApp = false;
    /// Empty unless all that another app has dropped is local files.
    Strings files;
};

// The touch screen.

/// The first finger has gone down.
struct TouchBegan {
    ElementFacts element;
    Position position;
    Milliseconds time{};
};

/// The way of one finger, as distances from where the first finger went down.
using FingerPath = std::vector<PointerDragged>;

/// The last finger has lifted.
struct TouchEnded {
    /// What it began with, as that was then.
    TouchBegan began;
    std::vector<FingerPath> fingers;
    /// What lay under the first two fingers as the second went down.
    std::optional<ElementFacts> around;
    Milliseconds time{};
};

// The keyboard.

enum class KeyKind {
    /// A modifier, a lock or a dead key.
    Modifier,
    /// It types a character other than a space.
    Character,
    Space,
    Backspace,
    /// In a field it deletes, moves along the line, selects, undoes or uses the clipboard.
    Editing,
    /// Up, Down, Page Up or Page Down.
    Vertical,
    Enter,
    Tab,
    Escape,
    F2,
    F4,
    Other,
};

struct Key {
    KeyKind kind = KeyKind::Other;
    HeldKeys held;
    /// As a `press` step spells it. It is empty for a character of a password.
    std::string chord;
    std::optional<Secret> passwordCharacter;
    /// Tells which key a release is of.
    std::uint32_t scanCode = 0;
    bool isAutoRepeat = false;
    /// It selects all, undoes, redoes, deletes a line or uses the clipboard.
    bool isEditingShortcut = false;
    /// It copies or cuts.
    bool copies = false;

    bool isText() const { return kind == KeyKind::Character || kind == KeyKind::Space; }
};

/// The control that has the keyboard focus.
struct Focus {
    ElementFacts element;
    /// False for a window, a mere wrapper, and what is in a popup other than a menu.
    Lazy<bool> canBeTarget = true;
    bool multiLine = false;
    /// Tab types a tab, and does not move the focus.
    bool keepsTab = false;
    /// A list of completions is open.
    bool completing = false;
    /// No value can stand for the key that it is getting, as in a field that records shortcuts.
    bool needsThisKey = false;
};

/// The current cell of the view that has the focus.
struct CurrentCell {
    ElementId id = ElementId::None;
    bool readOnly = false;
    /// Typing a character opens its editor.
    bool editsOnTyping = false;
    Lazy<Target> target;
};

struct KeyPressed {
    Key key;
    std::optional<Focus> focus;
    std::optional<CurrentCell> cell;
    /// The `window` value of the front window.
    Lazy<std::string> window;
};

struct KeyReleased {
    /// Nothing if the keyboard has left the app, so that no release will be seen.
    std::optional<std::uint32_t> scanCode;
};

/// The input that comes next pastes, and not into a field that holds a value.
struct Pasting {
    Lazy<std::string> text;
    /// The app itself has put it on the clipboard.
    bool fromThisApp = false;
};

struct ShortcutPressed {
    std::string chord;
    Lazy<std::string> window;
};

/// The key that opens the context menu of this element.
struct MenuKeyPressed {
    ElementFacts element;
};

/// Input reaches a field that holds a value by way of an input method or its calendar.
struct FieldInput {
    ElementFacts field;
};

/// A control that runs on after its input, as a Tumbler does, has come to rest.
struct ValueSettled {
    ElementFacts field;
};

// Menus, the lists of combos and file dialogs. These are the choosers.

/// Input inside a chooser. What comes of it is reported when the chooser closes.
struct ChooserInput {
    /// For a menu bar.
    Lazy<std::optional<Revealer>> revealedBy;
};

/// A click in a menu or a combo's list that no `menu` or `select` step can stand for, such as one that leaves
/// it open.
struct ChoiceClicked {
    Target target;
    /// The person has pressed Space on it instead.
    bool bySpace = false;
    HeldKeys held;
};

/// The desktop has told the app of a click on its tray icon or message, or of a choice in the icon's menu.
struct TrayUsed {
    Target target;
    std::optional<MouseButton> button;
    /// To the entry that was chosen, if one was.
    Strings path;
    /// In a replay the click opens a menu, from which the person has chosen nothing.
    bool leavesMenu = false;
};

/// Equal for the same menu, while it is open.
enum class MenuId : std::uintptr_t {};

struct OpenMenu {
    MenuId id{};
    /// The text of the entry of a menu or a menu bar that leads to it. Empty if there is none.
    std::string entry;
    Lazy<Target> entryTarget;
    /// After this menu has closed, its menu bar keeps the keyboard until one more Escape.
    bool barKeepsKeyboard = false;
    /// The menu bar that has the entry, if a step must say which bar it means.
    std::optional<Target> menuBar;
};

/// A menu has opened while no other was open.
struct MenuOpened {
    MenuId id{};
    bool fromMenuBar = false;
    /// It has opened at the press of a mouse button, and not at its release.
    bool onPress = false;
};

struct MenuEntryChosen {
    /// Outermost first.
    std::vector<OpenMenu> menus;
    std::string entry;
    /// The first menu holds what a toolbar has no room for, and this button is the entry chosen in it.
    std::optional<Target> toolButton;
};

/// The last open menu has closed.
struct MenusClosed {
    /// Input to something in it has closed it, as it will in a replay.
    bool byItsContent = false;
    /// The menu bar has kept the keyboard focus.
    bool barHasKeyboard = false;
};

/// Escape takes the keyboard focus from a menu bar.
struct MenuBarLeft {};

/// The person checks or uses something in the open menus, so a replay must open them too.
struct MenusInspected {
    /// Outermost first.
    std::vector<OpenMenu> menus;
};

struct ComboItemChosen {
    ElementFacts combo;
    std::string item;
    /// The item as a message quotes it.
    std::string quotedItem;
    /// How many items of the combo have this text.
    int namesakes = 1;
    /// From 1.
    int row = 1;
    /// The combo shows the choice once it has handled the current input.
    bool appliesAtOnce = true;
};

/// The person has closed a combo's list without a choice.
struct ComboListLeft {};

struct FileDialogClosed {
    /// Empty if it was cancelled.
    Strings paths;
    /// The file type, if the person has changed it.
    std::optional<std::string> filter;
};

// Windows.

/// A press outside a popup that is no chooser.
struct PopupDismissed {};

/// A window, a dock or an MDI window is asked to close, by a person or by the app.
struct WindowClosed {
    /// Read only if a person has closed it, since the app may be destroying it.
    Lazy<ElementFacts> window;
    /// The toolkit draws its title bar itself, and the app is handling the release of a mouse button.
    bool atRelease = false;
    /// The window manager has just sent the app a message.
    bool managerHasAsked = false;
    /// The app is handling a person's input.
    bool duringInput = false;
};

/// Who has given a window its new size, if the toolkit can tell.
enum class ResizedBy { Unknown, App, WindowSystem };

/// A window has a new size, whoever has caused that.
struct WindowResized {
    Lazy<ElementFacts> window;
    int width = 0;
    int height = 0;
    ResizedBy by = ResizedBy::Unknown;
    /// The time since a window was shown or hidden.
    Milliseconds sinceWindowsChanged{};
    /// The time since a person's input, or since a step changed a window.
    Milliseconds sinceInputOrStep{};
    /// The app is handling a person's input.
    bool duringInput = false;
    bool duringStep = false;
};

// What follows input.

/// The element that was clicked, as it is once the app has handled the click.
struct ClickedElement {
    bool checked = false;
    bool expanded = false;
    bool selected = false;
    /// It is hidden now, or behind a dialog.
    Lazy<bool> outOfReach;
};

/// The app has handled the last input. Each member describes an element that `awaitedIn` names. It is empty
/// if that names none, or the element has gone.
struct InputHandled {
    std::optional<ElementFacts> editedField;
    std::optional<ClickedElement> clicked;
    /// The editor that a key has opened in a cell.
    std::optional<ElementFacts> cellEditor;
    /// The item that a combo shows after a choice, unless a dialog is in front of it.
    std::optional<std::string> comboItem;
};

/// The time of the last StartTimer has passed.
struct TimerExpired {
    /// The draft is about a cell, whose editor is open.
    bool editorIsOpen = false;
};

/// Input that an adapter has nothing more to say of.
struct InputPassed {
    InputOutcome outcome = InputOutcome::NoEffect;
};

/// Input has reached the app, and no adapter could tell what it was.
struct InputLost {
    /// Such as "Clicked".
    std::string what;
};

/// The gesture in progress must become a step now, because recording stops or another step comes.
struct Flush {};

using Gesture =
    std::variant<PointerPressed, PressCutOff, PointerRested, PointerDragged, PointerReleased, WheelTurned,
                 Dropped, TouchBegan, TouchEnded, ValueSettled, KeyPressed, KeyReleased, Pasting,
                 ShortcutPressed, MenuKeyPressed, FieldInput, ChooserInput, ChoiceClicked, MenuOpened,
                 MenuEntryChosen, MenusClosed, MenuBarLeft, MenusInspected, ComboItemChosen, ComboListLeft,
                 FileDialogClosed, PopupDismissed, TrayUsed, WindowClosed, WindowResized, InputPassed,
                 InputLost, InputHandled, TimerExpired, Flush>;

} // namespace reprise::capture
