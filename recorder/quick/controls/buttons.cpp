#include "recorder/quick/captions.h"
#include "recorder/quick/item_element.h"

#include "recorder/quick/toolkit.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/phrases.h"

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

class Button : public Control, public Pressable, public Selectable, public MenuEntry {
public:
    using Control::Control;

    Role role() const override {
        static constexpr std::array roles{std::pair("QQuickCheckBox", Role::CheckBox),
                                          std::pair("QQuickSwitch", Role::CheckBox),
                                          std::pair("QQuickCheckDelegate", Role::CheckBox),
                                          std::pair("QQuickSwitchDelegate", Role::CheckBox),
                                          std::pair("QQuickRadioButton", Role::Radio),
                                          std::pair("QQuickRadioDelegate", Role::Radio),
                                          std::pair("QQuickTabButton", Role::Tab),
                                          std::pair("QQuickMenuBarItem", Role::Menu),
                                          std::pair("QQuickMenuItem", Role::MenuItem)};
        for (const auto& [kind, name] : roles)
            if (isA(item(), kind))
                return name;
        return Role::Button;
    }

    States states() const override {
        States all = Control::states();
        if (role() == Role::Tab && flagOf(item(), "checked"))
            all << ElementState::Selected;
        else if (valueOf(item(), "checkState").toInt() == Qt::PartiallyChecked)
            all << ElementState::Mixed;
        else if (role() != Role::Tab && isA(item(), "QQuickAbstractButton") && flagOf(item(), "checkable"))
            all << (flagOf(item(), "checked") ? ElementState::Checked : ElementState::Unchecked);
        return all;
    }

    QStringList names() const override {
        QStringList all = Control::names();
        const QVariant icon = valueOf(item(), "icon");
        if (role() == Role::Button || role() == Role::Tab)
            all << gadgetValueOf(icon, "name").toString() << stemOf(gadgetValueOf(icon, "source"))
                << imageIn(item());
        all << id();
        all.removeAll(QString());
        return all;
    }

    std::optional<QString> paintedText() const override { return textShownInstead(item()); }

    QStringList innerTexts() const override { return seenTextsIn(item()); }

    QString note() const override { return objectOf(item(), "subMenu") ? withMenuNote : ""; }
    Elements children(bool withHidden) const override { return elementsFor(controlsIn(item()), withHidden); }

    std::optional<QStringList> values() const override {
        return ownMenu() ? std::optional(namesOf(entriesBelow())) : std::nullopt;
    }

    Elements entriesBelow() const override {
        Elements entries;
        if (QObject* menu = ownMenu())
            for (QQuickItem* entry : entriesOf(menu))
                if (isA(entry, "QQuickAbstractButton"))
                    entries.push_back(elementFor(entry));
        return entries;
    }

    bool isTextClipped() const override {
        const QObject* label = objectOf(item(), "contentItem");
        return label && flagOf(label, "truncated");
    }

    bool isExclusive() const override {
        const QObject* group = objectOf(attachedTo(item(), "QQuickButtonGroupAttached"), "group");
        return group ? flagOf(group, "exclusive") : flagOf(item(), "autoExclusive");
    }

    const Pressable* pressable() const override { return this; }
    std::unique_ptr<SignalWatch> watchRepeats() const override {
        return flagOf(item(), "autoRepeat") ? std::make_unique<SignalWatch>(item(), SIGNAL(clicked()))
                                            : nullptr;
    }

    const Selectable* selectable() const override { return role() == Role::Tab ? this : nullptr; }
    std::optional<bool> isSelected() const override { return flagOf(item(), "checked"); }

    const MenuEntry* menuEntry() const override {
        return role() == Role::Menu || role() == Role::MenuItem ? this : nullptr;
    }

    Submenu submenu() const override {
        if (!ownMenu())
            return {};
        return [menu = QPointer<QObject>(ownMenu())] {
            const ElementPtr open = quickToolkit().openMenu();
            return open && popupOf(quickItemOf(*open)) == menu ? open : nullptr;
        };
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
    QStringList fallbackNames() const override {
        return {withoutMnemonic(textOf(objectOf(item(), "action"), "text"))};
    }

private:
    QObject* ownMenu() const { return objectOf(item(), role() == Role::Menu ? "menu" : "subMenu"); }
};

bool handlesClicks(const QQuickItem* area) {
    return isA(area, "QQuickMouseArea") && (isHandled(area, "clicked") || isHandled(area, "doubleClicked"));
}

int clickablesIn(const QQuickItem* item) {
    int count = 0;
    for (const QQuickItem* child : item->childItems())
        count +=
            (handlesClicks(child) || attachedTo(child, "QQuickTapHandler") ? 1 : 0) + clickablesIn(child);
    return count;
}

/// A Rectangle, Text or Image that a MouseArea or a TapHandler makes into a button.
bool isCustomButton(const QQuickItem* item) {
    const Items children = item->childItems();
    const bool filled = std::ranges::any_of(children, [&](const QQuickItem* child) {
        return handlesClicks(child) && child->width() >= item->width() * 0.8 &&
               child->height() >= item->height() * 0.8;
    });
    if (!filled && !handlesClicks(item) && !attachedTo(item, "QQuickTapHandler"))
        return false;
    // A board or a page that takes clicks is a surface, where the place matters.
    constexpr qreal largest = 160;
    return std::min(item->width(), item->height()) <= largest && !isA(item, "QQuickControl") &&
           !isA(item, "QQuickPaintedItem") && !isA(item, "QQuickCanvasItem") &&
           clickablesIn(item) == (filled ? 1 : 0) && textsIn(item).size() <= 1 && controlsIn(item).isEmpty();
}

} // namespace

std::shared_ptr<ItemBasedElement> asButton(QQuickItem* item) {
    return isA(item, "QQuickAbstractButton") || isCustomButton(item) ? std::make_shared<Button>(item)
                                                                     : nullptr;
}

} // namespace reprise::probe::quick
