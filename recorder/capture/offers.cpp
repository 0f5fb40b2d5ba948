#include "recorder/capture/offers.h"

#include "formats/base/text.h"
#include "recorder/runtime/strings.h"
#include "recorder/steps/checks.h"
#include "recorder/steps/content_checks.h"
#include "recorder/steps/value_checks.h"
#include "recorder/ui/durable.h"
#include "recorder/ui/properties.h"
#include "recorder/ui/screen.h"

#include <QCryptographicHash>
#include <QImage>
#include <QMetaObject>

namespace reprise::probe {
namespace {

constexpr qsizetype longestOfferedText = 2000;
constexpr qsizetype mostOfferedValues = 50;
constexpr qsizetype mostOfferedRows = 500;
constexpr int mostOfferedDepartures = 5;

using wire::OfferGroup;

/// Such a property is another on another screen, or once the pointer or the focus has moved.
bool dependsOnDesktop(const std::string& property) {
    static const QStringList names{"x",
                                   "y",
                                   "pos",
                                   "width",
                                   "height",
                                   "size",
                                   "rect",
                                   "geometry",
                                   "frameGeometry",
                                   "frameSize",
                                   "frameRect",
                                   "normalGeometry",
                                   "childrenRect",
                                   "childrenRegion",
                                   "sizeHint",
                                   "minimumSizeHint",
                                   "implicitWidth",
                                   "implicitHeight",
                                   "availableWidth",
                                   "availableHeight",
                                   "contentWidth",
                                   "contentHeight",
                                   "baselineOffset",
                                   "focus",
                                   "activeFocus",
                                   "visualFocus",
                                   "focusReason",
                                   "cursorVisible",
                                   "isActiveWindow",
                                   "hovered"};
    return names.contains(toQt(property).section(u'.', 0, 0));
}

/// The more particular the class that declares a property, the higher. A dynamic one is highest.
int particularityOf(const std::string& property, const QObject* holder) {
    const QMetaObject* type = holder ? holder->metaObject() : nullptr;
    const int index = type ? type->indexOfProperty(toQt(property).section(u'.', 0, 0).toUtf8()) : -1;
    if (index < 0)
        return INT_MAX;
    while (type->propertyOffset() > index)
        type = type->superClass();
    return type->propertyOffset();
}

/// Collects checks. Each `add` gives false if there is no such check that passes.
class Offers {
public:
    std::vector<wire::CheckOffer> all;

    /// With no expectation, the check is that the element is shown.
    bool add(const ElementPtr& element, Check check = {}, OfferGroup group = OfferGroup::Likely) {
        try {
            check.target = targetOf(element);
        } catch (const Failure&) {
            return false;
        }
        return addIfItHolds(std::move(check), group);
    }

    bool addText(const ElementPtr& element) {
        const std::optional<QString> text = element->displayedText();
        return text && text->size() <= longestOfferedText && !isFoundByText(element, text->toStdString()) &&
               add(element, {.text = text->toStdString()});
    }

    /// The first of these states that it has.
    bool addState(const ElementPtr& element, const States& family) {
        for (const ElementState state : element->states())
            if (family.contains(state))
                return add(element, {.state = {{state}}});
        return false;
    }

    bool addChecked(const ElementPtr& element) {
        return addState(element, {ElementState::Checked, ElementState::Unchecked});
    }

    void addEnabled(const ElementPtr& element) {
        const bool disabled = element->is(ElementState::Disabled);
        add(element, {.state = {{disabled ? ElementState::Disabled : ElementState::Enabled}}});
    }

    void addRowCount(const ElementPtr& view) {
        add(view, {.rows = static_cast<int>(view->rowCount().value_or(0))});
    }

    void addOrder(const ElementPtr& list) {
        if (!add(list, {.sorted = SortOrder::Ascending}))
            add(list, {.sorted = SortOrder::Descending});
    }

    void addList(const ElementPtr& list, bool withOrder) {
        const auto count = list->rowCount();
        const auto values = count && *count <= mostOfferedValues ? list->values() : std::nullopt;
        if (values && !values->isEmpty())
            add(list, {.values = toStd(*values)});
        const bool allEqual = values && values->count(values->value(0)) == values->size();
        if (withOrder && count > 1 && !allEqual)
            addOrder(list);
    }

    /// A tooltip shows only once the pointer has rested there, so its check comes with that step.
    void addTooltip(const ElementPtr& element) {
        if (const QString tooltip = element->tooltip();
            !tooltip.isEmpty() && !element->is(ElementState::Disabled))
            all.push_back({.check = {.target = Target{.role = Role::ToolTip}, .text = tooltip.toStdString()},
                           .hover = targetOf(element)});
    }

    /// The picture's name ends in a digest, so that a later look of the same element gets another file.
    void addPicture(const ElementPtr& element) {
        const QImage image = screen::picture(element);
        if (image.isNull() || element->isPassword())
            return;
        const QString name = element->id().isEmpty() ? element->name() : element->id();
        const QByteArray digest = QCryptographicHash::hash(
            QByteArray::fromRawData(reinterpret_cast<const char*>(image.constBits()), image.sizeInBytes()),
            QCryptographicHash::Sha1);
        const std::string picture = slug(nameOf(element->role()) + ' ' + name.left(40).toStdString(), '-') +
                                    "-" + digest.toHex().left(6).toStdString();
        all.push_back({.check = {.target = targetOf(element), .picture = picture, .update = true}});
    }

    std::optional<wire::PickedText> textOf(const ElementPtr& element) {
        const std::optional<QString> text = element->isPassword() ? std::nullopt : element->displayedText();
        if (!text || text->isEmpty())
            return std::nullopt;
        // Of a log or a document, the end is what has just happened.
        const std::string end = text->right(longestOfferedText).toStdString();
        if (needsItsText(element, end) || !add(element, {.contains = end}))
            return std::nullopt;
        return wire::PickedText{targetOf(element), end};
    }

    void addNumber(const ElementPtr& element) {
        const std::optional<QString> text = element->isPassword() ? std::nullopt : element->displayedText();
        if (!text || needsItsText(element, text->toStdString()))
            return;
        if (const std::optional<double> number = numberShownBy(*element))
            add(element, {.number = Bounds<double>{number, number}}, OfferGroup::Number);
    }

    /// They have just been read, and reading each again would look through the whole app for passwords.
    void addProperties(const ElementPtr& element) {
        std::vector<wire::CheckOffer> offers;
        for (const auto& [name, value] : listProperties(*element)) {
            const bool mayBeCut = spelt(value).ends_with("…");
            if (dependsOnDesktop(name) || mayBeCut)
                continue;
            Parameters one;
            one[name] = value;
            offers.push_back(
                {.check = {.target = targetOf(element), .properties = one}, .group = OfferGroup::Property});
        }
        std::ranges::stable_sort(offers, std::greater(), [&](const wire::CheckOffer& offer) {
            return particularityOf(offer.check.properties->begin()->first, element->propertyHolder());
        });
        std::ranges::move(offers, std::back_inserter(all));
    }

    void addTable(const ElementPtr& view) {
        if (!view->tabular() || view->rowCount() > mostOfferedRows)
            return;
        const TableRows rows = tableOf(*view);
        if (std::ssize(rows) <= mostOfferedRows)
            add(view, {.table = rows}, OfferGroup::Table);
    }

    void addTitle(const ElementPtr& window) {
        if (!screen::isPopup(*window) && !window->name().isEmpty())
            add(window, {.text = window->name().toStdString()}, OfferGroup::Title);
    }

    void addDepartures(const Departures& departures) {
        int added = 0;
        for (const Target& target : departures.targets())
            if (added < mostOfferedDepartures &&
                addIfItHolds({.target = target, .shown = false}, OfferGroup::Gone))
                ++added;
    }

private:
    bool addIfItHolds(Check check, OfferGroup group) {
        try {
            verifyCheck(check, check.target.value_or(Target()));
        } catch (const Failure&) {
            return false;
        }
        if (std::ranges::find(all, check, &wire::CheckOffer::check) == all.end())
            all.push_back({.check = std::move(check), .group = group});
        return true;
    }

    struct KnownTarget {
        /// An identity holds only while its element is kept.
        ElementPtr element;
        Target target;
    };

    const Target& targetOf(const ElementPtr& element) {
        KnownTarget& known = targets_[element->identity()];
        if (!known.element)
            known = {element, targetToCheck(element)};
        return known.target;
    }

    /// A cell or an item that is found by its own text says nothing more by showing it.
    bool isFoundByText(const ElementPtr& element, const std::string& text) {
        const Target& target = targetOf(element);
        if (target.column) {
            const std::string* key = target.rowCells().find(target.columnName().value_or(""));
            return key && *key == text && !text.empty();
        }
        return target.item && textsOf(target.item).back() == text;
    }

    /// With any other text its target would not find it, so a check that allows other texts would mislead.
    bool needsItsText(const ElementPtr& element, const std::string& text) {
        const Target& target = targetOf(element);
        return isFoundByText(element, text) || (!target.namesPart() && target.name == text);
    }

    std::map<Identity, KnownTarget> targets_;
};

void offerForChange(Offers& offers, const ScreenState::Change& change) {
    const ElementPtr& element = change.element;
    const Role role = element->role();
    if (change.kind == '+' && (role == Role::Dialog || role == Role::Row)) {
        offers.add(element);
    } else if (change.kind == '+') {
        if ((role == Role::Label && !element->name().isEmpty() && !element->id().isEmpty()) ||
            screen::isTrayItem(*element))
            offers.addText(element);
    } else if (isViewRole(role)) {
        offers.addRowCount(element);
    } else if (role == Role::Button) {
        if (!offers.addChecked(element))
            offers.addEnabled(element);
    } else if (role != Role::Row && role != Role::Tabs && role != Role::StatusBar) {
        if (!offers.addChecked(element))
            offers.addText(element);
    }
}

} // namespace

std::vector<wire::CheckOffer> checksFor(const ElementPtr& element, const Departures& departures) {
    Offers offers;
    offers.addText(element);
    offers.addState(element, {ElementState::Checked, ElementState::Unchecked, ElementState::Mixed});
    offers.addState(element, {ElementState::Selected});
    if (const ElementPtr view = element->owner()) {
        if (const ElementPtr row = element->wholeRow())
            offers.add(row);
        offers.addRowCount(view);
        const std::optional<ColumnKey> column = element->partTarget().column;
        offers.addList(column ? view->part({.column = column}) : view, true);
    } else {
        offers.addEnabled(element);
        if (element->rowCount())
            offers.addRowCount(element);
        offers.addList(element, element->role() == Role::List);
        offers.add(element);
        offers.addTooltip(element);
        offers.addPicture(element);
    }
    // One kind of check that cannot be made must not cost the others.
    const auto attempt = [](const auto& work) {
        try {
            work();
        } catch (const Failure&) {
            return;
        }
    };
    attempt([&] { offers.addNumber(element); });
    attempt([&] { offers.addProperties(element); });
    attempt([&] { offers.addTable(element->owner() ? element->owner() : element); });
    attempt([&] { offers.addTitle(element->window()); });
    offers.addDepartures(departures);
    return offers.all;
}

std::optional<wire::PickedText> textToOffer(const ElementPtr& element) {
    return Offers().textOf(element);
}

std::vector<Check> checksForChanges(const std::vector<ScreenState::Change>& changes,
                                    const ElementPtr& actedOn) {
    constexpr std::size_t most = 3;
    Offers offers;
    const bool isKnown = actedOn && actedOn->alive();
    if (isKnown && actedOn->role() == Role::Header && actedOn->rowCount() > 1)
        offers.addOrder(actedOn);
    for (const ScreenState::Change& change : changes) {
        if (offers.all.size() >= most)
            break;
        if (change.kind != '-' && change.element->alive() &&
            !(isKnown && change.element->identity() == actedOn->identity()))
            offerForChange(offers, change);
    }
    std::vector<Check> checks;
    std::ranges::transform(offers.all, std::back_inserter(checks), &wire::CheckOffer::check);
    return checks;
}

} // namespace reprise::probe
