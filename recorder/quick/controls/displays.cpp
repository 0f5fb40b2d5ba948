#include "recorder/quick/captions.h"
#include "recorder/quick/item_element.h"
#include "recorder/quick/links.h"

namespace reprise::probe::quick {
namespace {

class Label : public Control {
public:
    using Control::Control;
    Role role() const override { return Role::Label; }
    std::optional<QString> text() const override { return shownText(item()); }
    bool namedByValue() const override {
        return !captionOf(item()) && name() == shownText(item()).simplified();
    }
    bool isWrapper() const override { return name().isEmpty() && id().isEmpty(); }
    Elements children(bool withHidden) const override {
        Elements all = linkElements(item(), pin);
        std::ranges::move(ItemElement::children(withHidden), // NOLINT(bugprone-parent-virtual-call)
                          std::back_inserter(all));
        return all;
    }
    ElementPtr captioned() const override {
        QQuickItem* control = captionedBy(item());
        return control ? elementFor(control) : nullptr;
    }

protected:
    QStringList fallbackNames() const override { return {shownText(item())}; }
};

class Progress : public Control {
public:
    using Control::Control;
    Role role() const override { return Role::Progress; }
    std::optional<QString> text() const override {
        const bool counts = isA(item(), "QQuickProgressBar") && !flagOf(item(), "indeterminate");
        return counts ? QString::number(qRound(100 * valueOf(item(), "position").toReal())) + u'%'
                      : QString();
    }
    bool isWrapper() const override {
        return isA(item(), "QQuickBusyIndicator") && !flagOf(item(), "running");
    }
};

} // namespace

std::shared_ptr<ItemBasedElement> asDisplay(QQuickItem* item) {
    if (isA(item, "QQuickText"))
        return std::make_shared<Label>(item);
    return isA(item, "QQuickProgressBar") || isA(item, "QQuickBusyIndicator")
               ? std::make_shared<Progress>(item)
               : nullptr;
}

} // namespace reprise::probe::quick
