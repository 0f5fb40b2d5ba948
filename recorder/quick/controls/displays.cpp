#include "recorder/quick/captions.h"
#include "recorder/quick/item_element.h"

namespace reprise::probe::quick {
namespace {

class Label : public Control {
public:
    using Control::Control;
    QString role() const override { return "label"; }
    std::optional<QString> text() const override { return shownText(item()); }
    bool namedByValue() const override {
        return !captionOf(item()) && name() == shownText(item()).simplified();
    }
    bool isPlain() const override { return name().isEmpty() && id().isEmpty(); }
    Elements children(bool withHidden) const override {
        return ItemElement::children(withHidden); // NOLINT(bugprone-parent-virtual-call)
    }
    ElementPtr captioned() const override {
        QQuickItem* control = captionedBy(item());
        return control ? elementFor(control) : nullptr;
    }

protected:
    QStringList lesserNames() const override { return {shownText(item())}; }
};

class Progress : public Control {
public:
    using Control::Control;
    QString role() const override { return "progress"; }
    std::optional<QString> text() const override {
        const bool counts = isA(item(), "QQuickProgressBar") && !flagOf(item(), "indeterminate");
        return counts ? QString::number(qRound(100 * valueOf(item(), "position").toReal())) + u'%'
                      : QString();
    }
    bool isPlain() const override { return isA(item(), "QQuickBusyIndicator") && !flagOf(item(), "running"); }
};

} // namespace

std::shared_ptr<InItem> asDisplay(QQuickItem* item) {
    if (isA(item, "QQuickText"))
        return std::make_shared<Label>(item);
    return isA(item, "QQuickProgressBar") || isA(item, "QQuickBusyIndicator")
               ? std::make_shared<Progress>(item)
               : nullptr;
}

} // namespace reprise::probe::quick
