#include "recorder/ui/element.h"

#include "recorder/runtime/strings.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/table.h"
#include "recorder/ui/translations.h"

namespace reprise::probe {

QString Element::describe() const {
    const QString& kind = enumText(role());
    if (const QString called = lastingName(); !called.isEmpty())
        return kind + u' ' + quote(called);
    return id().isEmpty() ? kind : kind + " #" + id();
}

QString Element::readableText() const {
    if (isPassword())
        throw refused(passwordIsNeverRead);
    const std::optional<QString> shown = displayedText();
    return shown ? *shown : name();
}

std::optional<QString> Element::displayedText() const {
    const std::optional<QString> painted = paintedText();
    return painted ? painted : text();
}

WindowPoint Element::subControlPoint(SubControl part) const {
    if (part == SubControl::Arrow && choosable())
        return choosable()->arrowPoint();
    throw cannot("has no part " + quote(enumText(part)));
}

Failure Element::cannot(const QString& what) const {
    return fatal(describe() + u' ' + what);
}

ElementPtr Element::part(const Target& target) const {
    const Tabular* view = tabular();
    if (!view)
        throw notFound(describe() + " has no rows, items or columns. Name a list, table or tree");
    const std::unique_ptr<Table> table = view->table();
    if (!target.column)
        return view->rowElement(table->findRow(target));
    const int column = table->columnNamed(*target.column);
    if (target.namesRow())
        return view->cellElement(table->findRow(target).siblingAtColumn(column));
    // The one column of a list is the list itself.
    return table->hasHeader() ? view->columnElement(column) : self();
}

Elements Element::search(const std::function<bool(const QString&)>& passes, std::size_t most) const {
    const Tabular* view = tabular();
    if (!view)
        return {};
    // An index may point into the table.
    const std::unique_ptr<Table> table = view->table();
    Elements found;
    for (const auto& cell : table->search(passes, most))
        found.push_back(view->cellElement(cell));
    return found;
}

void Element::report(wire::ElementInfo& result, RowRange rows) const {
    if (const Tabular* view = tabular())
        view->table()->report(result, rows);
}

bool Tabular::isSelected(const QModelIndex& cell) const {
    return cellElement(cell)->is(ElementState::Selected);
}

std::optional<qsizetype> Element::rowCount() const {
    const auto all = values();
    return all ? std::optional(all->size()) : std::nullopt;
}

std::optional<Checkable> Element::checkable() const {
    const States all = states();
    const bool exclusive = isExclusive();
    if (all.contains(ElementState::Mixed))
        return Checkable{Qt::PartiallyChecked, exclusive};
    if (all.contains(ElementState::Checked))
        return Checkable{Qt::Checked, exclusive};
    if (all.contains(ElementState::Unchecked))
        return Checkable{Qt::Unchecked, exclusive};
    return std::nullopt;
}

ElementPtr Element::typingField() {
    const ElementPtr editor =
        viewItem() ? viewItem()->control(ViewItem::rolesOf(ViewItem::Editor::Text)) : nullptr;
    return editor ? editor : shared_from_this();
}

QPoint Element::pointWithin(const QRect& whole, QPoint point) const {
    if (!whole.contains(whole.topLeft() + point) && whyHidden().isEmpty())
        throw notActionable(QString("the point is outside %1, which is %2 by %3")
                                .arg(describe())
                                .arg(whole.width())
                                .arg(whole.height()));
    return whole.topLeft() + point;
}

void Element::requireShown() const {
    if (const QString why = whyHidden(); !why.isEmpty())
        throw notActionable(describe() + " is hidden" + why);
}

void Element::requireReachable() const {
    requireShown();
    if (const ElementPtr blocking = blocker())
        throw blockedBy(*blocking);
    if (isMoving())
        throw notActionable(describe() + " is still moving");
}

Failure Element::blockedBy(const Element& blocking) const {
    return screen::behind(*this, blocking);
}

Failure Element::outOfView(std::function<void()> remedy) const {
    return notActionable(describe() + " cannot be scrolled into view", std::move(remedy));
}

Failure Element::coveredBy(const QString& cover, std::function<void()> remedy) const {
    return notActionable(describe() + " is covered by " + cover, std::move(remedy));
}

Failure Element::gone() {
    return notFound("the element went away during the step");
}

void Element::requireEnabled() const {
    if (!is(ElementState::Disabled))
        return;
    Failure failure = notActionable(describe() + " is disabled");
    failure.cause = Failure::Cause::Disabled;
    throw Failure(failure);
}

Roles ViewItem::rolesOf(Editor kind) {
    if (kind == Editor::Choice)
        return {Role::Combo};
    if (kind == Editor::CheckBox)
        return {Role::CheckBox, Role::Radio};
    return {Role::Text, Role::Password, Role::Spin, Role::Date, Role::Combo, Role::Slider};
}

QList<QPoint> pointsIn(const QRect& rect) {
    QList<QPoint> points{rect.center()};
    for (const int across : {5, 1, 9, 3, 7})
        for (const int down : {5, 1, 9})
            points << rect.topLeft() + QPoint(rect.width() * across / 10, rect.height() * down / 10);
    return points;
}

QStringList namesOf(const Elements& elements) {
    QStringList names;
    for (const auto& element : elements)
        names << element->name();
    return names;
}

Elements bestNamed(Elements elements, const QString& name) {
    std::erase_if(elements, [&](const ElementPtr& element) { return !isSameName(element->name(), name); });
    const auto isExact = [&](const ElementPtr& element) { return element->name() == name; };
    if (std::ranges::any_of(elements, isExact))
        std::erase_if(elements, std::not_fn(isExact));
    return elements;
}

std::optional<ElementState> checkStateOf(const Element& element) {
    for (const ElementState state : element.states())
        if (state == ElementState::Checked || state == ElementState::Unchecked ||
            state == ElementState::Mixed)
            return state;
    return std::nullopt;
}

void walk(const ElementPtr& root, bool withHidden, const std::function<void(const ElementPtr&)>& visit) {
    visit(root);
    for (const auto& child : root->children(withHidden))
        walk(child, withHidden, visit);
}

} // namespace reprise::probe
