#include "recorder/core/strings.h"
#include "recorder/quick/item_element.h"
#include "recorder/quick/views/row.h"
#include "recorder/tree/screen.h"

namespace reprise::probe::quick {
namespace {

QQuickItem* listIn(QQuickItem* item) {
    QQuickItem* list = isA(item, "QQuickItemView") ? item : nullptr;
    for (QQuickItem* child : item ? item->childItems() : Items())
        list = list ? list : listIn(child);
    return list;
}

class Combo : public Control {
public:
    using Control::Control;
    QString role() const override { return "combo"; }
    bool onlySelects() const override { return !flagOf(item(), "editable"); }
    std::optional<QString> text() const override {
        return textOf(item(), onlySelects() ? "displayText" : "editText");
    }
    std::optional<QString> entered() const override {
        return textOf(item(), onlySelects() ? "currentText" : "editText");
    }
    QString note() const override {
        return textOf(item(), "count") + " items" + (onlySelects() ? "" : ", editable");
    }

    std::optional<QStringList> values() const override {
        QStringList texts;
        for (int index = 0; index < valueOf(item(), "count").toInt(); ++index)
            texts << call(item(), "textAt", {index}).toString();
        return texts;
    }

    Task<> type(Job& job, QString text, bool commit) override {
        const ElementPtr editor = onlySelects() ? nullptr : elementFor(itemOf(item(), "contentItem"));
        if (!editor) {
            co_await select(job, QStringList(text));
            co_return;
        }
        co_await editor->type(job, text, false);
        // It completes what is typed, and leaves the rest selected.
        if (alive() && !textOf(itemBehind(*editor), "selectedText").isEmpty())
            co_await sendKeys(job, input::keysNamed("Delete"));
        if (commit)
            co_await sendKeys(job, input::keysNamed("Enter"));
    }

    Task<> select(Job& job, QStringList item) override {
        if (item.size() != 1)
            throw refused("selecting in " + describe() + " needs one 'item'");
        if (!flagOf(popup(), "visible"))
            spot(std::nullopt);
        const int index = indexOf(item.front());
        if (!flagOf(popup(), "visible"))
            co_await clickAt(job, [&] { return spotIn(arrow()); });
        ElementPtr row;
        co_await job.until([&] {
            QQuickItem* list = flagOf(popup(), "opened") ? listIn(itemOf(popup(), "contentItem")) : nullptr;
            if (!list)
                throw notActionable(describe() + " did not open its list");
            row = std::make_shared<Row>(list, Rows(list).rowAt(index), Row::Whole);
            row->spot(std::nullopt);
        });
        const Click plain;
        co_await row->click(job, plain, std::nullopt);
        co_await screen::awaitRest(job);
        co_await confirm(
            job, [&] { return textOf(this->item(), "currentText") == item.front(); },
            "did not keep the item. If it only triggers something, click it and then the item");
    }

private:
    QObject* popup() const { return objectOf(item(), "popup"); }

    QRectF arrow() const {
        const QQuickItem* indicator = onlySelects() ? nullptr : itemOf(item(), "indicator");
        return indicator ? indicator->mapRectToScene(indicator->boundingRect()) : area();
    }

    int indexOf(const QString& text) const {
        const QStringList texts = values().value_or(QStringList());
        if (!texts.contains(text))
            throw notFound(describe() + " has no item " + quote(text),
                           {"near: " + nearest(text, texts).join(", ")});
        if (texts.count(text) > 1)
            throw ambiguous(describe() + " has several items " + quote(text) +
                                ". Click it, then click a 'row' of its list by number",
                            {});
        return static_cast<int>(texts.indexOf(text));
    }
};

} // namespace

std::shared_ptr<InItem> asCombo(QQuickItem* item) {
    return isA(item, "QQuickComboBox") ? std::make_shared<Combo>(item) : nullptr;
}

} // namespace reprise::probe::quick
