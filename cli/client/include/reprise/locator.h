#pragma once

#include <reprise/basics.h>

#include <chrono>
#include <memory>

namespace reprise {
inline namespace client {

class Connection;
class Locator;

/// Where to look: the whole app, or a window, section or tab. Nothing is looked for until it is used, and
/// then it is waited for. An empty name matches any. Text is always literal: there is no `${…}` here.
class REPRISE_API Scope {
public:
    /// By any role that a snapshot shows.
    Locator find(const std::string& role, const std::string& name = {}) const;
    Locator named(const std::string& name) const;
    /// By objectName or QML id.
    Locator id(const std::string& id) const;

    Locator button(const std::string& name = {}) const;
    Locator checkbox(const std::string& name = {}) const;
    Locator radio(const std::string& name = {}) const;
    /// The role `text`.
    Locator field(const std::string& name = {}) const;
    Locator password(const std::string& name = {}) const;
    Locator spin(const std::string& name = {}) const;
    Locator date(const std::string& name = {}) const;
    Locator slider(const std::string& name = {}) const;
    Locator calendar(const std::string& name = {}) const;
    Locator combo(const std::string& name = {}) const;
    Locator list(const std::string& name = {}) const;
    Locator table(const std::string& name = {}) const;
    Locator tree(const std::string& name = {}) const;
    Locator tab(const std::string& name = {}) const;
    Locator tabs(const std::string& name = {}) const;
    Locator label(const std::string& name = {}) const;
    Locator link(const std::string& name = {}) const;
    Locator progress(const std::string& name = {}) const;
    Locator section(const std::string& name = {}) const;
    Locator toolbar(const std::string& name = {}) const;
    Locator dock(const std::string& name = {}) const;
    Locator menuitem(const std::string& name = {}) const;
    Locator statusbar(const std::string& name = {}) const;
    Locator widget(const std::string& name = {}) const;

    /// Saves a picture of it beside those of failures, and gives that file.
    std::string attach_screenshot(const std::string& name = {}, Where where = Where()) const;

protected:
    friend struct Inside;
    std::shared_ptr<Connection> connection_;
    /// JSON.
    std::string target_ = "{}";
    long long timeout_ = -1;
};

struct Click {
    /// "left", "right" or "middle".
    std::string button = "left";
    int count = 1;
    /// The keys that are held: "Ctrl", "Shift", "Alt", "Meta" or any other.
    Texts modifiers = {};
};

struct Drag {
    /// "before" or "after" a row. Otherwise it is onto the goal.
    std::string side = {};
    std::string button = "left";
    Texts modifiers = {};
};

struct Stroke {
    /// How long the pointer rests before it moves.
    int hold_ms = 0;
    std::string button = "left";
    Texts modifiers = {};
};

struct Distance {
    int x = 0;
    int y = 0;
};

struct Prompt {
    /// That the message box must have: "information", "question", "warning" or "critical".
    std::string icon;
};

struct Wheel {
    bool sideways = false;
    Texts modifiers = {};
};

struct Tap {
    int count = 1;
};

struct Swipe {
    /// In pixels a second. A list runs on after a fast swipe. With 0 the finger stops before it lifts.
    int speed = 1000;
    /// How long the finger rests before it moves.
    int hold_ms = 0;
    int fingers = 1;
    /// With the left button, and not a finger.
    bool mouse = false;
};

struct Pinch {
    /// The fingers turn clockwise.
    int degrees = 0;
    /// How far the point between them moves.
    int by_x = 0;
    int by_y = 0;
};

/// An element. A window, section, tab or element with an id is also a scope.
class REPRISE_API Locator : public Scope {
public:
    /// Its name has only to contain the one given.
    Locator partly() const;
    Locator with_id(const std::string& id) const;
    /// By its C++ or QML class.
    Locator of_class(const std::string& name) const;
    /// By the name of an element in it.
    Locator having(const std::string& name) const;
    /// `{{"Order", "A-1007"}}`.
    Locator row(const Fields& content) const;
    /// An item of a list, or a path in a tree.
    Locator item(const Texts& path) const;
    Locator column(const Value& title_or_number) const;
    /// Of a row or item.
    Locator cell(const Value& column) const { return this->column(column); }
    /// The place in its text that stands between these two, or the end of its text.
    Locator between(const std::string& after, const std::string& before, int nth = 0) const;
    Locator at_end() const { return between({}, {}); }
    /// A row's "header", a combo's "arrow", or a dock's "float" button.
    Locator part(const std::string& name) const;
    /// Last resorts. Numbers count from 1, and a point is in pixels from the top left corner.
    Locator row(int number) const;
    Locator nth(int number) const;
    Locator at(int x, int y) const;
    /// How long its steps, checks and reads wait.
    Locator within(std::chrono::milliseconds timeout) const;

    void click(const Click& how = {}, Where where = Where()) const;
    void double_click(Where where = Where()) const { click({"left", 2}, where); }
    void right_click(Where where = Where()) const { click({"right"}, where); }
    void hold(int milliseconds, const Click& how = {}, Where where = Where()) const;
    /// For a button that repeats while it is held.
    void hold_for_repeats(int repeats, const Click& how = {}, Where where = Where()) const;
    void hover(const Texts& modifiers = {}, Where where = Where()) const;
    /// Each replaces the content; `submit` then presses Enter. A secret goes only into a password field.
    void type(const std::string& text, Where where = Where()) const;
    void submit(const std::string& text, Where where = Where()) const;
    void type_secret(const std::string& alias, Where where = Where()) const;
    void submit_secret(const std::string& alias, Where where = Where()) const;
    /// Types at the caret, key by key.
    void keys(const std::string& text, Where where = Where()) const;
    void press(const std::string& keys, Where where = Where()) const;
    /// For a dialog: waits until it is the one to answer, and presses its button or Escape.
    void answer(const std::string& button, const Prompt& prompt = {}, Where where = Where()) const;
    void dismiss(const Prompt& prompt = {}, Where where = Where()) const { answer("escape", prompt, where); }
    void check(Where where = Where()) const;
    void uncheck(Where where = Where()) const;
    /// With no item, the row, tab or option itself.
    void select(const Texts& item = {}, Where where = Where()) const;
    void expand(Where where = Where()) const;
    void collapse(Where where = Where()) const;
    /// Chooses from a button's menu.
    void menu(const Texts& path, Where where = Where()) const;
    void context_menu(const Texts& path, Where where = Where()) const;
    /// "top", "bottom", "left", "right" or a percentage.
    void scroll_to(const Value& place, Where where = Where()) const;
    void scroll_to(const Locator& element, Where where = Where()) const;
    void drag_to(const Locator& goal, const Drag& how = {}, Where where = Where()) const;
    void drag_by(int x, int y, const Drag& how = {}, Where where = Where()) const;
    /// Through each of these distances from the start, to the last.
    void drag_along(const std::vector<Distance>& path, const Stroke& how = {}, Where where = Where()) const;
    void drop_files(const Texts& paths, Where where = Where()) const;
    /// Positive notches are up.
    void wheel(int notches, const Wheel& how = {}, Where where = Where()) const;
    /// These touch the screen.
    void tap(const Tap& how = {}, Where where = Where()) const;
    void long_press(int milliseconds = 1000, const Tap& how = {}, Where where = Where()) const;
    /// "left", "right", "up" or "down", which is where the finger goes.
    void swipe(const std::string& direction, const Swipe& how = {}, Where where = Where()) const;
    void swipe_by(int x, int y, const Swipe& how = {}, Where where = Where()) const;
    void swipe_along(const std::vector<Distance>& path, const Swipe& how = {}, Where where = Where()) const;
    /// Above 1 the fingers spread, and below 1 they close.
    void pinch(double scale, const Pinch& how = {}, Where where = Where()) const;
    /// A window or a column. 0 leaves that side as it is.
    void resize(int width, int height = 0, Where where = Where()) const;
    void close(Where where = Where()) const;

    /// Waits while it shows one of these texts, with any numbers, unless it shows `then`.
    void wait_while(const Texts& texts, const std::string& then = {}, Where where = Where()) const;
    /// "gone", "shown", "enabled", "filled" with rows, or "idle" once the app's thread pool has no work.
    void wait_until(const std::string& goal, Where where = Where()) const;

    /// Waits until it shows something that matches, and gives that, or the pattern's first group.
    std::string remember(const std::string& pattern = {}, Where where = Where()) const;
    /// These wait for the element, and tell of that moment. To wait for a value, use `expect`.
    std::string text(Where where = Where()) const;
    std::vector<std::string> values(Where where = Where()) const;
    int rows(Where where = Where()) const;
    /// Such as "checked" or "enabled".
    bool is(const std::string& state, Where where = Where()) const;
    /// All that the `read` tool gives.
    Value read(Where where = Where()) const;
    std::string snapshot(Where where = Where()) const;
    void screenshot(const std::string& png_file, Where where = Where()) const;
    /// This one does not wait.
    bool is_shown(Where where = Where()) const;
};

/// A file under the app's working folder.
class REPRISE_API File {
public:
    File within(std::chrono::milliseconds timeout) const;

private:
    friend struct Inside;
    Locator place_;
};

/// The app's output, the clipboard, or the URLs that the app has opened.
class REPRISE_API AppText {
public:
    AppText within(std::chrono::milliseconds timeout) const;

private:
    friend struct Inside;
    Locator place_;
};

} // namespace client
} // namespace reprise
