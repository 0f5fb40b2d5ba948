#include "recorder/capture/offers.h"

#include "formats/text.h"
#include "recorder/core/strings.h"
#include "recorder/steps/checks.h"
#include "recorder/tree/durable.h"
#include "recorder/tree/screen.h"

#include <QCryptographicHash>
#include <QImage>

namespace reprise::probe {
namespace {

constexpr qsizetype longestOfferedText = 2000;
constexpr qsizetype mostValues = 50;

class Offers {
public:
    json::array checks;

    /// Only what passes is offered.
    bool add(const ElementPtr& element, const char* key = nullptr, const json::value& expected = {}) {
        try {
            json::object check{{"target", targetOf(element)}};
            if (key)
                check[key] = expected;
            verifyCheck(check);
            if (std::ranges::find(checks, json::value(check)) == checks.end())
                checks.push_back(std::move(check));
            return true;
        } catch (const Failure&) {
            return false;
        }
    }

    bool addText(const ElementPtr& element) {
        const auto text = element->text();
        // A cell that is found by its own text says nothing more by showing it.
        return text && text->size() <= longestOfferedText && !namesItself(element, *text) &&
               add(element, "text", json::value(text->toStdString()));
    }

    bool addState(const ElementPtr& element, const QStringList& family) {
        for (const auto& state : element->states())
            if (family.contains(state))
                return add(element, "state", toJson({state}));
        return false;
    }

    /// Its name comes from what it shows now, so that a later look of the same element gets another file.
    void addPicture(const ElementPtr& element) {
        const QImage image = screen::picture(element);
        const QString name = element->id().isEmpty() ? element->name() : element->id();
        const std::string digest =
            QCryptographicHash::hash(QByteArrayView(image.constBits(), image.sizeInBytes()),
                                     QCryptographicHash::Sha1)
                .toHex()
                .left(6)
                .toStdString();
        if (!image.isNull() && element->role() != "password")
            checks.push_back(json::object{
                {"target", targetOf(element)},
                {"picture", slug((element->role() + u' ' + name.left(40)).toStdString(), '-') + "-" + digest},
                {"update", true}});
    }

    /// A tooltip shows only once the pointer has rested there, so its check comes with that step.
    void addTooltip(const ElementPtr& element) {
        if (const QString tooltip = element->tooltip(); !tooltip.isEmpty() && !element->is("disabled"))
            checks.push_back(json::object{{"target", json::object{{"role", "tooltip"}}},
                                          {"text", tooltip.toStdString()},
                                          {"hover", targetOf(element)}});
    }

    bool addEnabled(const ElementPtr& element) {
        return add(element, "state", toJson({element->is("disabled") ? "disabled" : "enabled"}));
    }

    void addCheckedOr(const ElementPtr& element, bool (Offers::*otherwise)(const ElementPtr&)) {
        if (!addState(element, {"checked", "unchecked"}))
            (this->*otherwise)(element);
    }

    void addList(const ElementPtr& list, bool withOrder) {
        const auto count = list->rowCount();
        const auto values = count && *count <= mostValues ? list->values() : std::nullopt;
        if (values && !values->isEmpty())
            add(list, "values", toJson(*values));
        if (withOrder && count > 1 && (!values || values->count(values->front()) < values->size()))
            for (const char* order : {"ascending", "descending"})
                if (add(list, "sorted", order))
                    return;
    }

private:
    const json::object& targetOf(const ElementPtr& element) {
        auto& known = targets_[element->identity()];
        if (!known.first)
            known = {element, durableTarget(element)};
        return known.second;
    }

    bool namesItself(const ElementPtr& element, const QString& text) {
        const json::object& target = targetOf(element);
        if (target.contains("column"))
            return stringAt(objectAt(target, "row"), textAt(target, "column")) == text && !text.isEmpty();
        return target.contains("item") && stringsAt(target, "item").back() == text;
    }

    std::map<Identity, std::pair<ElementPtr, json::object>> targets_;
};

} // namespace

json::array checksFor(const ElementPtr& element) {
    Offers offers;
    const ElementPtr view = element->owner();
    const ElementPtr row = element->wholeRow();
    offers.addText(element);
    offers.addState(element, {"checked", "unchecked", "mixed"});
    offers.addState(element, {"selected"});
    if (!view) {
        offers.addEnabled(element);
        if (const auto count = element->rowCount())
            offers.add(element, "rows", *count);
        offers.addList(element, element->role() == "list");
        offers.add(element);
        offers.addTooltip(element);
        offers.addPicture(element);
        return offers.checks;
    }
    if (row)
        offers.add(row);
    offers.add(view, "rows", view->rowCount().value_or(0));
    const json::object part = element->partTarget();
    offers.addList(part.contains("column") ? view->part({{"column", part.at("column")}}) : view, true);
    return offers.checks;
}

json::array checksForChanges(const std::vector<Scene::Change>& changes, const ElementPtr& actedOn) {
    constexpr std::size_t most = 3;
    Offers offers;
    const bool known = actedOn && actedOn->alive();
    if (known && actedOn->role() == "header" && actedOn->rowCount() > 1)
        for (const char* order : {"ascending", "descending"})
            if (offers.add(actedOn, "sorted", order))
                break;
    for (const auto& [kind, element, line] : changes) {
        if (offers.checks.size() >= most)
            break;
        if (kind == '-' || !element->alive() || (known && element->identity() == actedOn->identity()))
            continue;
        const QString role = element->role();
        if ((role == "dialog" || role == "row") && kind == '+')
            offers.add(element);
        else if ((role == "table" || role == "list" || role == "tree") && kind == '~')
            offers.add(element, "rows", element->rowCount().value_or(0));
        else if (role == "button" && kind == '~')
            offers.addCheckedOr(element, &Offers::addEnabled);
        else if (kind == '~' && role != "row" && role != "tabs" && role != "statusbar")
            offers.addCheckedOr(element, &Offers::addText);
        else if (role == "label" && !element->name().isEmpty() && !element->id().isEmpty())
            offers.addText(element);
    }
    return offers.checks;
}

} // namespace reprise::probe
