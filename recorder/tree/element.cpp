#include "recorder/tree/element.h"

#include "recorder/core/strings.h"
#include "recorder/tree/screen.h"

namespace reprise::probe {

QString Element::describe() const {
    if (const QString called = name(); !called.isEmpty() && !(namedByValue() && !id().isEmpty()))
        return role() + u' ' + quote(called);
    return id().isEmpty() ? role() : role() + " #" + id();
}

Failure Element::cannot(const QString& what) const {
    return hopeless(describe() + u' ' + what);
}

ElementPtr Element::part(const json::object& /*target*/) const {
    throw notFound(describe() + " has no rows, items or columns. Name a list, table or tree");
}

std::optional<qsizetype> Element::rowCount() const {
    const auto all = values();
    return all ? std::optional(all->size()) : std::nullopt;
}

Task<> Element::clickAt(Job& job, const std::function<Spot()>& aim, Click click) {
    aim();
    co_await job.prepare([&] { activateWindow(); });
    co_await input::click(job, aim, click);
}

Task<> Element::click(Job& job, Click click, std::optional<QPoint> point) {
    co_await clickAt(
        job, [&] { return spot(point); }, click);
}

Task<> Element::confirm(Job& job, const std::function<bool()>& happened, const QString& otherwise) {
    co_await job.idle();
    co_await job.until([&] {
        if (alive() && !happened() && whyHidden().isEmpty() && !blocker())
            throw notActionable(describe() + u' ' + otherwise);
    });
}

Task<> Element::toggle(Job& job, const std::function<Spot()>& aim, bool checked) {
    const char* wanted = checked ? "checked" : "unchecked";
    if (!is("checked") && !is("unchecked") && !is("mixed"))
        throw cannot("cannot be checked. Use `click`");
    aim();
    if (is(wanted))
        co_return;
    const bool wasMixed = is("mixed");
    co_await clickAt(job, aim);
    co_await job.idle();
    if (alive() && !blocker() && whyHidden().isEmpty() && !is(wanted) &&
        (is("mixed") || (wasMixed && is(checked ? "unchecked" : "checked"))))
        co_await clickAt(job, aim);
    const QString otherwise = QString("was clicked and did not become ") + wanted;
    co_await confirm(
        job, [&] { return is(wanted); }, otherwise);
}

Task<> Element::setChecked(Job& job, bool checked) {
    co_await toggle(
        job, [&] { return spot({}); }, checked);
}

Task<> Element::focus(Job& /*job*/) {
    throw cannot("cannot take the keyboard focus");
}

// NOLINTBEGIN(performance-unnecessary-value-param): overrides are coroutines, which must own their arguments.
Task<> Element::type(Job& /*job*/, QString /*text*/, bool /*commit*/) {
    throw cannot("takes no text. Name a field, spin box, date, slider, editable combo or cell");
}

Task<> Element::select(Job& /*job*/, QStringList /*item*/) {
    throw cannot("has nothing to select. Name a combo, list, table, tree or tab");
}

Task<> Element::setExpanded(Job& /*job*/, bool /*expanded*/) {
    throw cannot("is not a branch. Name a tree and an 'item'");
}

Task<> Element::scroll(Job& /*job*/, json::value /*to*/) {
    throw cannot("does not scroll");
}

// NOLINTEND(performance-unnecessary-value-param)

Task<> Element::openMenu(Job& job) {
    co_await clickAt(job, [&] { return spot({}); });
}

Task<> Element::close(Job& /*job*/) {
    throw cannot("cannot be closed. Name a window, dialog, dock, MDI window or tab");
}

Task<> Element::resize(Job& /*job*/, QSize /*size*/) {
    throw cannot("cannot be resized. Name a window or a column, or drag a splitter");
}

Task<> Element::sendKeys(Job& job, std::vector<Key> keys) {
    const std::function<QWindow*()> handle = [this] {
        // An editor that closes, or a dialog that opens, must not hand the rest of the text to something
        // else.
        if (const ElementPtr blocking = blocker(); blocking && !screen::isPopup(*blocking))
            throw notActionable("typing into " + describe() + " was cut short by " +
                                screen::describeBlocker(*blocking));
        return screen::handleOf(*window());
    };
    for (const Key& key : keys)
        co_await input::press(job, handle, key);
}

QList<QPoint> pointsIn(const QRect& rect) {
    QList<QPoint> points{rect.center()};
    for (const int across : {5, 1, 9, 3, 7})
        for (const int down : {5, 1, 9})
            points << rect.topLeft() + QPoint(rect.width() * across / 10, rect.height() * down / 10);
    return points;
}

void walk(const ElementPtr& root, bool withHidden, const std::function<void(const ElementPtr&)>& visit) {
    visit(root);
    for (const auto& child : root->children(withHidden))
        walk(child, withHidden, visit);
}

} // namespace reprise::probe
