#include "recorder/widgets/painted_parts.h"

#include "recorder/plugins/plugins.h"
#include "recorder/runtime/context.h"
#include "recorder/ui/scopes.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/widget_element.h"

#include <QAbstractScrollArea>

namespace reprise::probe {
namespace {

QString keyOfPart(const plugin::Part& part) {
    return part.id.isEmpty() ? part.name : part.id;
}

class PaintedPart : public WidgetBasedElement {
public:
    /// `twin` counts the earlier parts with the same key.
    PaintedPart(QWidget* widget, QString key, int twin)
        : WidgetBasedElement(widget), key_(std::move(key)), twin_(twin) {}

    bool alive() const override { return WidgetBasedElement::alive() && find(); }
    Identity identity() const override { return {address(), qHash(key_) + twin_, Identity::PaintedPart}; }
    Role role() const override {
        const Role given = enumNamed<Role>(described().role.toStdString()).value_or(Role::Widget);
        const bool isAllowed =
            given == Role::Button || given == Role::CheckBox || given == Role::Radio || given == Role::Label;
        return isAllowed ? given : Role::Widget;
    }
    QStringList names() const override { return {described().name}; }
    QString id() const override { return described().id; }
    std::optional<QString> text() const override {
        return described().text.isNull() ? described().name : described().text;
    }
    States states() const override {
        States all;
        for (const QString& word : described().states)
            if (const auto state = enumNamed<ElementState>(word.toStdString()))
                all << *state;
        if (!widget()->isEnabled() && !all.contains(ElementState::Disabled))
            all << ElementState::Disabled;
        return all;
    }
    QStringList scopes() const override {
        QStringList tags = WidgetBasedElement::scopes();
        addScope(tags, ScopeKind::Id, widget()->objectName());
        return tags;
    }

protected:
    QRect area() const override { return described().rect; }

private:
    std::optional<plugin::Part> find() const {
        int twins = 0;
        for (const auto& part : context().plugins().partsOf(const_cast<QWidget*>(address())))
            if (keyOfPart(part) == key_ && twins++ == twin_)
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
    for (const auto& part : context().plugins().partsOf(widget))
        elements.push_back(std::make_shared<PaintedPart>(widget, keyOfPart(part), twins[keyOfPart(part)]++));
    return elements;
}

bool isPaintedPart(const Element& element) {
    return element.identity().kind == Identity::PaintedPart;
}

} // namespace reprise::probe
