#include "recorder/core/strings.h"
#include "recorder/quick/captions.h"
#include "recorder/quick/item_element.h"

#include <QFileInfo>
#include <QUrl>

namespace reprise::probe::quick {
namespace {

QString stemOf(const QVariant& url) {
    return QFileInfo(url.toUrl().path()).baseName();
}

QString imageIn(const QQuickItem* item) {
    QString name = isA(item, "QQuickImageBase") ? stemOf(valueOf(item, "source")) : QString();
    for (const QQuickItem* child : item->childItems())
        name = name.isEmpty() && child != itemOf(item, "background") && child != itemOf(item, "indicator")
                   ? imageIn(child)
                   : name;
    return name;
}

/// What a button is made of, apart from its looks.
Items controlsIn(const QQuickItem* item) {
    Items controls;
    for (QQuickItem* child : item->childItems())
        if (isField(child) || isA(child, "QQuickAbstractButton"))
            controls << child;
        else
            controls << controlsIn(child);
    return controls;
}

class Button : public Control {
public:
    using Control::Control;

    QString role() const override {
        static constexpr std::array roles{
            std::pair("QQuickCheckBox", "checkbox"),      std::pair("QQuickSwitch", "checkbox"),
            std::pair("QQuickCheckDelegate", "checkbox"), std::pair("QQuickSwitchDelegate", "checkbox"),
            std::pair("QQuickRadioButton", "radio"),      std::pair("QQuickRadioDelegate", "radio"),
            std::pair("QQuickTabButton", "tab"),          std::pair("QQuickMenuBarItem", "menu"),
            std::pair("QQuickMenuItem", "menuitem")};
        for (const auto& [kind, name] : roles)
            if (isA(item(), kind))
                return name;
        return "button";
    }

    QStringList states() const override {
        QStringList all = Control::states();
        if (role() == "tab" && flagOf(item(), "checked"))
            all << "selected";
        else if (valueOf(item(), "checkState").toInt() == Qt::PartiallyChecked)
            all << "mixed";
        else if (role() != "tab" && isA(item(), "QQuickAbstractButton") && flagOf(item(), "checkable"))
            all << (flagOf(item(), "checked") ? "checked" : "unchecked");
        return all;
    }

    QStringList names() const override {
        QStringList all = Control::names();
        const QVariant icon = valueOf(item(), "icon");
        if (role() == "button" || role() == "tab")
            all << partOf(icon, "name").toString() << stemOf(partOf(icon, "source")) << imageIn(item());
        all << id();
        all.removeAll(QString());
        return all;
    }

    QString note() const override { return objectOf(item(), "subMenu") ? "with menu" : ""; }
    Elements children(bool withHidden) const override { return elementsFor(controlsIn(item()), withHidden); }

    std::optional<QStringList> values() const override {
        QObject* menu = role() == "menu" ? objectOf(item(), "menu") : objectOf(item(), "subMenu");
        if (!menu)
            return std::nullopt;
        QStringList texts;
        for (QQuickItem* entry : entriesOf(menu))
            if (isA(entry, "QQuickAbstractButton"))
                texts << elementFor(entry)->name();
        return texts;
    }

    Task<> setChecked(Job& job, bool checked) override {
        if (!checked && is("checked") && role() == "radio")
            throw cannot("cannot be turned off. Check another option of its group");
        co_await Control::setChecked(job, checked);
    }

    Task<> select(Job& job, QStringList item) override {
        if (!item.isEmpty() || (role() != "tab" && !flagOf(this->item(), "checkable")))
            co_await Control::select(job, item);
        if (role() != "tab") {
            co_await setChecked(job, true);
            co_return;
        }
        co_await clickAt(job, [&] { return spot(std::nullopt); });
        co_await confirm(
            job, [&] { return is("selected"); }, "was clicked and did not become the current tab");
    }

protected:
    QString title() const override {
        const QString own = isA(item(), "QQuickText")             ? shownText(item())
                            : isA(item(), "QQuickAbstractButton") ? withoutMnemonic(textOf(item(), "text"))
                                                                  : "";
        const Items texts = own.isEmpty() ? textsIn(item()) : Items();
        const QString text = texts.isEmpty() ? own : shownText(texts.front());
        // A glyph of an icon font is a picture.
        return text.size() == 1 && text.front().category() == QChar::Other_PrivateUse ? QString() : text;
    }
    QStringList lesserNames() const override {
        return {withoutMnemonic(textOf(objectOf(item(), "action"), "text"))};
    }
};

bool hearsClicks(const QQuickItem* area) {
    return isA(area, "QQuickMouseArea") && (isHandled(area, "clicked") || isHandled(area, "doubleClicked"));
}

int clickablesIn(const QQuickItem* item) {
    int count = 0;
    for (const QQuickItem* child : item->childItems())
        count += (hearsClicks(child) || attachedTo(child, "QQuickTapHandler") ? 1 : 0) + clickablesIn(child);
    return count;
}

/// A Rectangle, Text or Image that a MouseArea or a TapHandler makes into a button.
bool isHomeMadeButton(const QQuickItem* item) {
    const Items children = item->childItems();
    const bool filled = std::ranges::any_of(children, [&](const QQuickItem* child) {
        return hearsClicks(child) && child->width() >= item->width() * 0.8 &&
               child->height() >= item->height() * 0.8;
    });
    if (!filled && !hearsClicks(item) && !attachedTo(item, "QQuickTapHandler"))
        return false;
    // A board or a page that takes clicks is a surface, where the place matters.
    constexpr qreal largest = 160;
    return std::min(item->width(), item->height()) <= largest && !isA(item, "QQuickControl") &&
           !isA(item, "QQuickPaintedItem") && !isA(item, "QQuickCanvasItem") &&
           clickablesIn(item) == (filled ? 1 : 0) && textsIn(item).size() <= 1 && controlsIn(item).isEmpty();
}

} // namespace

std::shared_ptr<InItem> asButton(QQuickItem* item) {
    return isA(item, "QQuickAbstractButton") || isHomeMadeButton(item) ? std::make_shared<Button>(item)
                                                                       : nullptr;
}

} // namespace reprise::probe::quick
