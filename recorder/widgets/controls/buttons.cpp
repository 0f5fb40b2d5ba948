#include "recorder/platform/library.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/phrases.h"
#include "recorder/ui/signal_watch.h"
#include "recorder/widgets/controls/menus.h"
#include "recorder/widgets/families.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/widget_element.h"

#include <QAction>
#include <QButtonGroup>
#include <QCheckBox>
#include <QLayout>
#include <QMenu>
#include <QPushButton>
#include <QRadioButton>
#include <QStyle>
#include <QStyleOption>
#include <QToolButton>

namespace reprise::probe {
namespace {

class Button : public Control, public Pressable, public Selectable {
public:
    using Control::Control;

    Role role() const override {
        return qobject_cast<QCheckBox*>(widget())      ? Role::CheckBox
               : qobject_cast<QRadioButton*>(widget()) ? Role::Radio
                                                       : Role::Button;
    }

    States states() const override {
        States all = Control::states();
        if (const auto* box = qobject_cast<QCheckBox*>(widget());
            box && box->checkState() == Qt::PartiallyChecked)
            all << ElementState::Mixed;
        else if (button()->isCheckable())
            all << (button()->isChecked() ? ElementState::Checked : ElementState::Unchecked);
        if (const QWidget* page = toolBoxPage(); page && page->isVisible())
            all << ElementState::Selected;
        return all;
    }

    bool isTextClipped() const override {
        // A tool button may show only its icon, and otherwise elides its text.
        if (qobject_cast<QToolButton*>(widget()) || !isOfQtClass(widget()))
            return false;
        const int indicator =
            role() == Role::Button ? 0 : widget()->style()->pixelMetric(QStyle::PM_IndicatorWidth);
        return widget()->fontMetrics().size(Qt::TextShowMnemonic, button()->text()).width() + indicator >
               widget()->width();
    }

    QString note() const override { return hasMenu() ? withMenuNote : ""; }

    bool isExclusive() const override {
        return button()->group() ? button()->group()->exclusive() : button()->autoExclusive();
    }

    const Selectable* selectable() const override { return toolBoxPage() ? this : nullptr; }
    std::optional<bool> isSelected() const override { return is(ElementState::Selected); }

    const Pressable* pressable() const override { return this; }

    std::optional<Signals> watchClick() const override {
        return Signals{std::make_unique<SignalWatch>(button(), &QAbstractButton::pressed),
                       std::make_unique<SignalWatch>(button(), &QAbstractButton::clicked)};
    }

    std::unique_ptr<SignalWatch> watchRepeats() const override {
        return button()->autoRepeat() ? std::make_unique<SignalWatch>(button(), &QAbstractButton::clicked)
                                      : nullptr;
    }

    std::optional<Overflow> overflow() const override {
        const QPointer<QAction> action = overflowingAction(widget());
        QToolButton* extension = action ? extensionOf(widget()->parentWidget()) : nullptr;
        if (!extension || !extension->menu())
            return std::nullopt;
        return Overflow{elementFor(extension), [menu = QPointer<QMenu>(extension->menu()), action] {
                            return menu && action && menu->isVisible() ? entryElement(menu, action) : nullptr;
                        }};
    }

    bool hasArrowAt(QPoint global) const override {
        return menuGesture() == MenuGesture::ClickArrow &&
               menuArrow().contains(widget()->mapFromGlobal(global));
    }

    WindowPoint subControlPoint(SubControl part) const override {
        const bool isArrow = part == SubControl::Arrow && menuGesture() == MenuGesture::ClickArrow;
        return isArrow ? menuArrowPoint() : Control::subControlPoint(part);
    }

    bool hasMenu() const override {
        if (const auto* tool = qobject_cast<QToolButton*>(widget()))
            return tool->menu() || (tool->defaultAction() && tool->defaultAction()->menu()) ||
                   tool->actions().size() > (tool->defaultAction() ? 1 : 0);
        const auto* push = qobject_cast<QPushButton*>(widget());
        return push && push->menu();
    }

    MenuGesture menuGesture() const override {
        const auto* tool = qobject_cast<QToolButton*>(widget());
        if (!tool || !hasMenu() || tool->popupMode() == QToolButton::InstantPopup)
            return MenuGesture::Click;
        return tool->popupMode() == QToolButton::MenuButtonPopup ? MenuGesture::ClickArrow
                                                                 : MenuGesture::Hold;
    }

    WindowPoint menuArrowPoint() const override { return clickablePointIn(menuArrow()); }
    void showMenu() const override { as<QToolButton>()->showMenu(); }

protected:
    QString title() const override {
        const QString text = withoutMnemonic(button()->text());
        // Designer's placeholder for a tool button, which an icon then hides.
        return text == "..." && (!button()->toolTip().isEmpty() || !button()->accessibleName().isEmpty())
                   ? QString()
                   : text;
    }

    QStringList fallbackNames() const override {
        const auto* tool = qobject_cast<QToolButton*>(widget());
        return tool && tool->defaultAction() ? QStringList(withoutMnemonic(tool->defaultAction()->text()))
                                             : QStringList();
    }

    QRect clickArea() const override {
        QStyleOptionButton option;
        option.initFrom(widget());
        if (role() != Role::Button)
            return widget()->style()->subElementRect(role() == Role::Radio ? QStyle::SE_RadioButtonIndicator
                                                                           : QStyle::SE_CheckBoxIndicator,
                                                     &option, widget());
        const auto* tool = qobject_cast<QToolButton*>(widget());
        if (tool && tool->popupMode() == QToolButton::MenuButtonPopup)
            return QRegion(area()).subtracted(menuArrow()).boundingRect();
        return area();
    }

private:
    QAbstractButton* button() const { return as<QAbstractButton>(); }

    QWidget* toolBoxPage() const {
        const QLayout* layout =
            widget()->inherits("QToolBoxButton") ? widget()->parentWidget()->layout() : nullptr;
        QLayoutItem* next = layout ? layout->itemAt(layout->indexOf(widget()) + 1) : nullptr;
        return next ? next->widget() : nullptr;
    }

    QRect menuArrow() const {
        QStyleOptionToolButton option;
        option.initFrom(widget());
        option.features = QStyleOptionToolButton::MenuButtonPopup | QStyleOptionToolButton::HasMenu;
        return widget()->style()->subControlRect(QStyle::CC_ToolButton, &option, QStyle::SC_ToolButtonMenu,
                                                 widget());
    }
};

} // namespace

ElementPtr asButton(QWidget* widget) {
    return qobject_cast<QAbstractButton*>(widget) ? std::make_shared<Button>(widget) : nullptr;
}

} // namespace reprise::probe
