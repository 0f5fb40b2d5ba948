#include "recorder/widgets/painted_parts.h"

#include "formats/steps/target.h"
#include "recorder/plugins/plugins.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/widget_element.h"

#include <QAbstractScrollArea>

namespace reprise::probe {
namespace {

constexpr int partKind = 6;

QString keyOf(const plugin::Part& part) {
    return part.id.isEmpty() ? part.name : part.id;
}

class PaintedPart : public InWidget {
public:
    /// `twin` counts the earlier parts with the same key.
    PaintedPart(QWidget* widget, QString key, int twin)
        : InWidget(widget), key_(std::move(key)), twin_(twin) {}

    bool alive() const override { return InWidget::alive() && find(); }
    Identity identity() const override { return {address(), qHash(key_) + twin_, partKind}; }
    QString role() const override {
        static const QStringList known{"button", "checkbox", "radio", "label"};
        return known.contains(described().role) ? described().role : "widget";
    }
    QStringList names() const override { return {described().name}; }
    QString id() const override { return described().id; }
    std::optional<QString> text() const override {
        return described().text.isNull() ? described().name : described().text;
    }
    QStringList states() const override {
        QStringList all = described().states;
        if (!widget()->isEnabled() && !all.contains("disabled"))
            all << "disabled";
        return all;
    }
    QStringList scopes() const override {
        QStringList tags = InWidget::scopes();
        if (const QString owner = widget()->objectName(); !owner.isEmpty())
            tags << "id:" + owner;
        return tags;
    }

protected:
    QRect area() const override { return described().rect; }

private:
    std::optional<plugin::Part> find() const {
        int twins = 0;
        for (const auto& part : Plugins::instance().partsOf(const_cast<QWidget*>(address())))
            if (keyOf(part) == key_ && twins++ == twin_)
                return part;
        return std::nullopt;
    }

    plugin::Part described() const {
        widget();
        return find().value_or(plugin::Part());
    }

    QString key_;
    int twin_;
};

} // namespace

Elements paintedParts(QWidget* widget) {
    Elements elements;
    QHash<QString, int> twins;
    for (const auto& part : Plugins::instance().partsOf(widget))
        elements.push_back(std::make_shared<PaintedPart>(widget, keyOf(part), twins[keyOf(part)]++));
    return elements;
}

bool isPaintedPart(const Element& element) {
    return element.identity().kind == partKind;
}

} // namespace reprise::probe
