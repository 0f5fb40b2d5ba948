#include "recorder/core/strings.h"
#include "recorder/widgets/controls/families.h"

#include "recorder/widgets/controls/text_field.h"
#include "recorder/widgets/views/item.h"

#include <QComboBox>
#include <QLineEdit>
#include <QStyleOptionComboBox>

namespace reprise::probe {
namespace {

class Combo : public TextField {
public:
    using TextField::TextField;

    QString role() const override { return "combo"; }
    bool onlySelects() const override { return !combo()->isEditable(); }
    std::optional<QString> text() const override { return combo()->currentText(); }
    QStringList states() const override { return Control::states(); } // NOLINT(bugprone-parent-virtual-call)
    QString note() const override {
        return QString("%1 items%2").arg(combo()->count()).arg(combo()->isEditable() ? ", editable" : "");
    }

    std::optional<QStringList> values() const override {
        QStringList items;
        for (int index = 0; index < combo()->count(); ++index)
            items << combo()->itemText(index);
        return items;
    }

    Task<> type(Job& job, QString text, bool commit) override {
        if (combo()->isEditable())
            co_await TextField::type(job, text, commit);
        else
            co_await select(job, QStringList(text));
    }

    Task<> select(Job& job, QStringList item) override {
        if (item.size() != 1)
            throw refused("selecting in " + describe() + " needs one 'item'");
        const bool wasOpen = isOpen();
        if (!wasOpen)
            spot(std::nullopt);
        entry(item.front());
        if (!wasOpen)
            co_await clickAt(job, [&] { return spotIn(arrow()); });
        ElementPtr row;
        co_await job.until([&] {
            if (!isOpen())
                throw notActionable(describe() + " did not open its list");
            row = std::make_shared<Item>(combo()->view(), entry(item.front()), Item::Cell);
            row->spot(std::nullopt);
        });

        const Click plain;
        co_await row->click(job, plain, std::nullopt);
        co_await job.idle();
        // A list of check boxes stays open, and has no one current item.
        const bool staysOpen =
            alive() && isOpen() && row->alive() && (row->is("checked") || row->is("unchecked"));
        if (alive() && isOpen())
            co_await job.finish([&] { combo()->hidePopup(); });
        co_await confirm(
            job, [&] { return combo()->currentText() == item.front() || staysOpen; },
            "did not keep the item. If it only triggers something, click it and then the item");
    }

protected:
    QStringList lesserNames() const override {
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
    bool isOpen() const { return combo()->view()->isVisible(); }

    QRect arrow() const {
        if (!combo()->isEditable())
            return area();
        QStyleOptionComboBox option;
        option.initFrom(combo());
        option.editable = true;
        return combo()->style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxArrow,
                                                combo());
    }

    QModelIndex entry(const QString& text) const {
        const QStringList items = values().value_or(QStringList());
        if (!items.contains(text))
            throw notFound(describe() + " has no item " + quote(text),
                           {"near: " + nearest(text, items).join(", ")});
        if (items.count(text) > 1)
            throw ambiguous(describe() + " has several items " + quote(text) +
                                ". Click it, then click a 'row' of its list by number",
                            {});
        const QModelIndex index = combo()->model()->index(static_cast<int>(items.indexOf(text)),
                                                          combo()->modelColumn(), combo()->rootModelIndex());
        if (!index.flags().testFlag(Qt::ItemIsEnabled))
            throw notActionable("item " + quote(text) + " of " + describe() + " is disabled");
        return index;
    }
};

} // namespace

ElementPtr asCombo(QWidget* widget) {
    return qobject_cast<QComboBox*>(widget) ? std::make_shared<Combo>(widget) : nullptr;
}

} // namespace reprise::probe
