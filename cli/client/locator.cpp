#include "cli/client/inside.h"

#include "formats/wire/operations.h"

namespace reprise {
inline namespace client {
namespace {

Locator narrowed(const Locator& locator, const std::function<void(Target&)>& change) {
    Selector selector = Inside::selector(locator);
    try {
        change(selector.target);
    } catch (const Refusal& refusal) {
        selector.fault = refusal.what();
    }
    return Inside::locator(locator, selector);
}

template <class T>
T argumentAs(const Locator& locator, std::string_view field, const Value& value, Where where) {
    return failIfRefused(locator, where, [&] { return parseField<T>(field, jsonOf(value)); });
}

steps::Click clickOf(const Locator& locator, const Click& how, Where where) {
    return {.target = Inside::target(locator, where),
            .count = how.count,
            .button = argumentAs<MouseButton>(locator, "button", how.button, where),
            .modifiers = how.modifiers.items};
}

steps::Drag dragOf(const Locator& locator, const Drag& how, Where where) {
    return {.target = Inside::target(locator, where),
            .button = argumentAs<MouseButton>(locator, "button", how.button, where),
            .modifiers = how.modifiers.items};
}

/// The last distance is the step's `by`, and the others are its `via`.
void setPath(auto& step, const std::vector<Distance>& path) {
    for (const Distance& distance : path) {
        if (step.by)
            step.via.push_back(*step.by);
        step.by = Offset{distance.x, distance.y};
    }
}

steps::Swipe swipeOf(const Locator& locator, const Swipe& how, Where where) {
    steps::Swipe swipe{.target = Inside::target(locator, where),
                       .speed = how.speed,
                       .fingers = how.fingers,
                       .mouse = how.mouse};
    if (how.hold_ms != 0)
        swipe.hold = std::chrono::milliseconds(how.hold_ms);
    return swipe;
}

wire::ElementInfo readWithoutRows(const Locator& locator, Where where) {
    return fromJson<wire::ElementInfo>(Inside::read(
        locator, "read", toJsonObject(wire::Read{.rows = {.maxRows = 0}, .properties = false}), where));
}

} // namespace

Locator Locator::partly() const {
    return narrowed(*this, [&](Target& target) { target.match = NameMatch::Contains; });
}

Locator Locator::with_id(const std::string& id) const {
    return narrowed(*this, [&](Target& target) { target.id = id; });
}

Locator Locator::of_class(const std::string& name) const {
    return narrowed(*this, [&](Target& target) { target.className = name; });
}

Locator Locator::having(const std::string& name) const {
    return narrowed(*this, [&](Target& target) { target.has = name; });
}

Locator Locator::between(const std::string& after, const std::string& before, int nth) const {
    const Caret caret{after, before, nth == 0 ? std::nullopt : std::optional(nth)};
    return narrowed(*this, [&](Target& target) { target.caret = caret; });
}

Locator Locator::part(const std::string& name) const {
    return narrowed(*this, [&](Target& target) {
        target.subControl = parseField<SubControl>("part", json::value(name));
    });
}

Locator Locator::row(const Fields& content) const {
    Cells cells;
    for (const auto& [column, value] : content)
        cells[column] = jsonOf(value).is_string() ? value.as_string() : value.json();
    return narrowed(*this, [&](Target& target) { target.row = cells; });
}

Locator Locator::item(const Texts& path) const {
    return narrowed(*this, [&](Target& target) { target.item = path.items; });
}

Locator Locator::column(const Value& title_or_number) const {
    return narrowed(*this, [&](Target& target) {
        target.column = parseField<ColumnKey>("column", jsonOf(title_or_number));
    });
}

Locator Locator::row(int number) const {
    return narrowed(*this, [&](Target& target) { target.row = number; });
}

Locator Locator::nth(int number) const {
    return narrowed(*this, [&](Target& target) { target.nth = number; });
}

Locator Locator::at(int x, int y) const {
    return narrowed(*this, [&](Target& target) { target.point = Point{x, y}; });
}

Locator Locator::within(std::chrono::milliseconds timeout) const {
    return Inside::withTimeout(*this, timeout);
}

void Locator::click(const Click& how, Where where) const {
    Inside::run(*this, {clickOf(*this, how, where)}, where);
}

void Locator::hold(int milliseconds, const Click& how, Where where) const {
    steps::Click click = clickOf(*this, how, where);
    click.hold = std::chrono::milliseconds(milliseconds);
    Inside::run(*this, {click}, where);
}

void Locator::hold_for_repeats(int repeats, const Click& how, Where where) const {
    steps::Click click = clickOf(*this, how, where);
    click.repeats = repeats;
    Inside::run(*this, {click}, where);
}

void Locator::hover(const Texts& modifiers, Where where) const {
    Inside::run(*this, {steps::Hover{Inside::target(*this, where), modifiers.items}}, where);
}

void Locator::type(const std::string& text, Where where) const {
    Inside::run(*this, {steps::Type{.target = Inside::target(*this, where), .text = text}}, where);
}

void Locator::submit(const std::string& text, Where where) const {
    Inside::run(*this, {steps::Type{.target = Inside::target(*this, where), .text = text, .commit = true}},
                where);
}

void Locator::type_secret(const std::string& alias, Where where) const {
    Inside::run(*this, {steps::Type{.target = Inside::target(*this, where), .secret = alias}}, where);
}

void Locator::submit_secret(const std::string& alias, Where where) const {
    Inside::run(*this, {steps::Type{.target = Inside::target(*this, where), .secret = alias, .commit = true}},
                where);
}

void Locator::keys(const std::string& text, Where where) const {
    const Target target = Inside::target(*this, where);
    const steps::Keys keys = target.isWholeWindow() ? steps::Keys{.text = text, .window = target.window}
                                                    : steps::Keys{.target = target, .text = text};
    Inside::run(*this, {keys}, where);
}

void Locator::press(const std::string& keys, Where where) const {
    const Target target = Inside::target(*this, where);
    // In a window, the keys go wherever its focus is.
    const steps::Press press = target.isWholeWindow() ? steps::Press{.keys = keys, .window = target.window}
                                                      : steps::Press{.keys = keys, .target = target};
    Inside::run(*this, {press}, where);
}

void Locator::answer(const std::string& button, const Prompt& prompt, Where where) const {
    const Target target = Inside::target(*this, where);
    steps::Answer step{button, target.window};
    failIfRefused(*this, where, [&] {
        if (!target.isWholeWindow())
            throw badInput("only a dialog is answered. Use ui.dialog(TITLE).answer(BUTTON).");
        if (!prompt.icon.empty())
            step.icon = parseField<MessageKind>("icon", json::value(prompt.icon));
    });
    Inside::run(*this, {step}, where);
}

void Locator::check(Where where) const {
    Inside::run(*this, {steps::SetChecked{Inside::target(*this, where)}}, where);
}

void Locator::uncheck(Where where) const {
    Inside::run(*this, {steps::SetChecked{.target = Inside::target(*this, where), .checked = false}}, where);
}

void Locator::select(const Texts& item, Where where) const {
    steps::Select select{Inside::target(*this, where)};
    if (!item.items.empty())
        select.item = item.items;
    Inside::run(*this, {select}, where);
}

void Locator::expand(Where where) const {
    Inside::run(*this, {steps::Expand{Inside::target(*this, where)}}, where);
}

void Locator::collapse(Where where) const {
    Inside::run(*this, {steps::Expand{.target = Inside::target(*this, where), .expanded = false}}, where);
}

void Locator::menu(const Texts& path, Where where) const {
    Inside::run(*this, {steps::Menu{path.items, Inside::target(*this, where)}}, where);
}

void Locator::context_menu(const Texts& path, Where where) const {
    Inside::run(*this, {steps::ContextMenu{Inside::target(*this, where), path.items}}, where);
}

void Locator::scroll_to(const Value& place, Where where) const {
    const auto to = argumentAs<decltype(steps::Scroll::to)>(*this, "to", place, where);
    Inside::run(*this, {steps::Scroll{Inside::target(*this, where), to}}, where);
}

void Locator::scroll_to(const Locator& element, Where where) const {
    const steps::Scroll scroll{Inside::target(*this, where), Inside::target(element, where)};
    Inside::run(*this, {scroll}, where);
}

void Locator::drag_to(const Locator& goal, const Drag& how, Where where) const {
    steps::Drag drag = dragOf(*this, how, where);
    drag.to = Inside::target(goal, where);
    if (!how.side.empty())
        drag.side = argumentAs<steps::DropSide>(*this, "side", how.side, where);
    Inside::run(*this, {drag}, where);
}

void Locator::drag_by(int x, int y, const Drag& how, Where where) const {
    steps::Drag drag = dragOf(*this, how, where);
    drag.by = Offset{x, y};
    Inside::run(*this, {drag}, where);
}

void Locator::drag_along(const std::vector<Distance>& path, const Stroke& how, Where where) const {
    steps::Drag drag = dragOf(*this, {.button = how.button, .modifiers = how.modifiers}, where);
    setPath(drag, path);
    if (how.hold_ms != 0)
        drag.hold = std::chrono::milliseconds(how.hold_ms);
    Inside::run(*this, {drag}, where);
}

void Locator::drop_files(const Texts& paths, Where where) const {
    Inside::run(*this, {steps::Drop{Inside::target(*this, where), paths.items}}, where);
}

void Locator::wheel(int notches, const Wheel& how, Where where) const {
    Inside::run(*this,
                {steps::Wheel{Inside::target(*this, where), notches, how.sideways, how.modifiers.items}},
                where);
}

void Locator::tap(const Tap& how, Where where) const {
    Inside::run(*this, {steps::Tap{Inside::target(*this, where), how.count}}, where);
}

void Locator::long_press(int milliseconds, const Tap& how, Where where) const {
    const steps::Tap tap{Inside::target(*this, where), how.count, std::chrono::milliseconds(milliseconds)};
    Inside::run(*this, {tap}, where);
}

void Locator::swipe(const std::string& direction, const Swipe& how, Where where) const {
    steps::Swipe swipe = swipeOf(*this, how, where);
    swipe.direction = argumentAs<steps::SwipeDirection>(*this, "direction", direction, where);
    Inside::run(*this, {swipe}, where);
}

void Locator::swipe_by(int x, int y, const Swipe& how, Where where) const {
    swipe_along({{x, y}}, how, where);
}

void Locator::swipe_along(const std::vector<Distance>& path, const Swipe& how, Where where) const {
    steps::Swipe swipe = swipeOf(*this, how, where);
    setPath(swipe, path);
    Inside::run(*this, {swipe}, where);
}

void Locator::pinch(double scale, const Pinch& how, Where where) const {
    steps::Pinch pinch{Inside::target(*this, where), scale};
    if (how.degrees != 0)
        pinch.degrees = how.degrees;
    if (how.by_x != 0 || how.by_y != 0)
        pinch.by = Offset{how.by_x, how.by_y};
    Inside::run(*this, {pinch}, where);
}

void Locator::resize(int width, int height, Where where) const {
    steps::Resize resize{Inside::target(*this, where)};
    if (width != 0)
        resize.width = width;
    if (height != 0)
        resize.height = height;
    Inside::run(*this, {resize}, where);
}

void Locator::close(Where where) const {
    Inside::run(*this, {steps::Close{Inside::target(*this, where)}}, where);
}

void Locator::wait_while(const Texts& texts, const std::string& then, Where where) const {
    Inside::run(*this, {steps::Wait{Inside::target(*this, where), texts.items, then}}, where);
}

void Locator::wait_until(const std::string& goal, Where where) const {
    const steps::Wait wait{.target = Inside::target(*this, where),
                           .until = argumentAs<steps::WaitGoal>(*this, "until", goal, where)};
    Inside::run(*this, {wait}, where);
}

std::string Locator::remember(const std::string& pattern, Where where) const {
    steps::Remember remember{.target = Inside::target(*this, where), .name = "remembered"};
    if (!pattern.empty())
        remember.matches = pattern;
    return Inside::run(*this, {remember}, where).value.value_or("");
}

std::string Locator::text(Where where) const {
    const wire::ElementInfo element = readWithoutRows(*this, where);
    if (element.role == Role::Password)
        throw Failure(where, nameOf(Reason::BadInput), std::string(passwordIsNeverRead) + ".");
    return element.text.value_or(element.name);
}

std::vector<std::string> Locator::values(Where where) const {
    constexpr std::size_t rowsPerPage = wire::RowRange::mostRows;
    Strings all;
    for (std::size_t pages = 0; all.size() == pages * rowsPerPage; ++pages) {
        const wire::RowRange page{static_cast<int>(all.size() + 1), wire::RowRange::mostRows};
        const auto element = fromJson<wire::ElementInfo>(
            Inside::read(*this, "read", toJsonObject(wire::Read{.rows = page, .properties = false}), where));
        if (!element.values && !element.cells)
            throw Failure(where, nameOf(Reason::BadInput),
                          describeTarget(Inside::target(*this, where)) +
                              " has no values. Name a list, a combo or a column.");
        for (const std::string& value : element.values.value_or(Strings()))
            all.push_back(value);
        for (const Strings& row : element.cells.value_or(std::vector<Strings>()))
            all.push_back(row.at(0));
    }
    return all;
}

int Locator::rows(Where where) const {
    const auto rows = readWithoutRows(*this, where).rows;
    if (!rows)
        throw Failure(where, nameOf(Reason::BadInput),
                      describeTarget(Inside::target(*this, where)) + " has no rows to read.");
    return static_cast<int>(*rows);
}

bool Locator::is(const std::string& state, Where where) const {
    // The read waits for the element, and the check then looks once.
    readWithoutRows(*this, where);
    const Check check{.target = literal(Inside::target(*this, where)),
                      .state = {argumentAs<ExpectedState>(*this, "state", state, where)},
                      .timeout = std::chrono::milliseconds(0)};
    const RunResult result = Inside::connection(*this).tryCall("expect", toJsonObject(check)).result;
    if (!result.passed && result.reason != Reason::Expectation)
        Inside::connection(*this).fail(result, describeCheck(check), where);
    return result.passed;
}

Value Locator::read(Where where) const {
    return valueOf(Inside::read(*this, "read", toJsonObject(wire::RowRange{.maxRows = 1000}), where));
}

std::string Locator::snapshot(Where where) const {
    return readOutline(*this, where);
}

void Locator::screenshot(const std::string& png_file, Where where) const {
    saveScreenshot(*this, png_file, where);
}

bool Locator::is_shown(Where where) const {
    const Target target = Inside::target(*this, where);
    const Connection& host = Inside::connection(*this);
    const RunResult result =
        host.tryCall("read", toJsonObject(wire::Read{{literal(target)}, {.maxRows = 0}, false})).result;
    if (!result.passed && result.reason != Reason::NotFound && result.reason != Reason::NotActionable)
        host.fail(result, "Look for " + describeTarget(target), where);
    return result.passed;
}

} // namespace client
} // namespace reprise
