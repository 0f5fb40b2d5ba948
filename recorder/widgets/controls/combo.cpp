#include "recorder/widgets/families.h"

#include "recorder/ui/phrases.h"
#include "recorder/widgets/controls/text_field.h"
#include "recorder/widgets/views/item.h"

#include <QComboBox>
#include <QLineEdit>
#include <QStyleOptionComboBox>

namespace reprise::probe {
namespace {

class Combo : public TextField, public Choosable {
public:
    using TextField::TextField;

    Role role() const override { return Role::Combo; }
    std::optional<QString> text() const override { return combo()->currentText(); }
    States states() const override { return Control::states(); } // NOLINT(bugprone-parent-virtual-call)
    QString note() const override { return comboNote(combo()->count(), combo()->isEditable()); }

    std::optional<QStringList> values() const override {
        QStringList items;
        for (int index = 0; index < combo()->count(); ++index)
            items << combo()->itemText(index);
        return items;
    }

    const Choosable* choosable() const override { return this; }
    ElementPtr textEditor() const override { return combo()->isEditable() ? self() : nullptr; }
    QString currentItem() const override { return combo()->currentText(); }
    bool isItemEnabled(int index) const override { return entry(index).flags().testFlag(Qt::ItemIsEnabled); }
    WindowPoint arrowPoint() const override { return clickablePointIn(arrow()); }
    bool hasArrowAt(QPoint global) const override {
        return combo()->lineEdit() && !clickArea().contains(combo()->mapFromGlobal(global));
    }
    bool isListOpen() const override { return combo()->view()->isVisible(); }
    ElementPtr listRow(int index) const override {
        return std::make_shared<Item>(combo()->view(), entry(index), Item::Cell);
    }
    void closeList() const override { combo()->hidePopup(); }

protected:
    QStringList fallbackNames() const override {
        return {combo()->placeholderText(),
                combo()->lineEdit() ? combo()->lineEdit()->placeholderText() : QString()};
    }
    QRect clickArea() const override {
        return combo()->lineEdit() ? combo()->lineEdit()->geometry() : area();
    }
    bool isReadOnly() const override { return !combo()->lineEdit() || combo()->lineEdit()->isReadOnly(); }
    void selectAll() const override {
        if (combo()->lineEdit())
            combo()->lineEdit()->selectAll();
    }

private:
    QComboBox* combo() const { return as<QComboBox>(); }

    QRect arrow() const {
        if (!combo()->isEditable())
            return area();
        QStyleOptionComboBox option;
        option.initFrom(combo());
        option.editable = true;
        return combo()->style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxArrow,
                                                combo());
    }

    QModelIndex entry(int index) const {
        return combo()->model()->index(index, combo()->modelColumn(), combo()->rootModelIndex());
    }
};

} // namespace

ElementPtr asCombo(QWidget* widget) {
    return qobject_cast<QComboBox*>(widget) ? std::make_shared<Combo>(widget) : nullptr;
}

} // namespace reprise::probe
