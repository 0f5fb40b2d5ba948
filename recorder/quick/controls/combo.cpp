#include "recorder/quick/item_element.h"
#include "recorder/quick/views/row.h"
#include "recorder/ui/phrases.h"

namespace reprise::probe::quick {
namespace {

QQuickItem* listIn(QQuickItem* item) {
    QQuickItem* list = isA(item, "QQuickItemView") ? item : nullptr;
    for (QQuickItem* child : item ? item->childItems() : Items())
        list = list ? list : listIn(child);
    return list;
}

class Combo : public Control, public Choosable {
public:
    using Control::Control;
    Role role() const override { return Role::Combo; }
    std::optional<QString> text() const override {
        return textOf(item(), isEditable() ? "editText" : "displayText");
    }
    std::optional<QString> entered() const override {
        return textOf(item(), isEditable() ? "editText" : "currentText");
    }
    QString note() const override { return comboNote(valueOf(item(), "count").toInt(), isEditable()); }

    std::optional<QStringList> values() const override {
        QStringList texts;
        for (int index = 0; index < valueOf(item(), "count").toInt(); ++index)
            texts << call(item(), "textAt", {index}).toString();
        return texts;
    }

    const Choosable* choosable() const override { return this; }

    ElementPtr textEditor() const override {
        QQuickItem* editor = isEditable() ? itemOf(item(), "contentItem") : nullptr;
        return editor ? elementFor(editor) : nullptr;
    }

    QString currentItem() const override { return textOf(item(), "currentText"); }
    WindowPoint arrowPoint() const override { return clickablePointIn(arrow()); }
    bool isListOpen() const override { return flagOf(popup(), "visible"); }

    ElementPtr listRow(int index) const override {
        QQuickItem* list = flagOf(popup(), "opened") ? listIn(itemOf(popup(), "contentItem")) : nullptr;
        return list ? std::make_shared<Row>(list, QuickViewTable(list).rowAt(index), Row::Whole) : nullptr;
    }

    void closeList() const override { call(popup(), "close"); }

private:
    bool isEditable() const { return flagOf(item(), "editable"); }
    QObject* popup() const { return objectOf(item(), "popup"); }

    QRectF arrow() const {
        const QQuickItem* indicator = isEditable() ? itemOf(item(), "indicator") : nullptr;
        return indicator ? indicator->mapRectToScene(indicator->boundingRect()) : area();
    }
};

} // namespace

std::shared_ptr<ItemBasedElement> asCombo(QQuickItem* item) {
    return isA(item, "QQuickComboBox") ? std::make_shared<Combo>(item) : nullptr;
}

} // namespace reprise::probe::quick
