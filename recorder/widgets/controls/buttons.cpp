#include "recorder/core/strings.h"
#include "recorder/widgets/controls/families.h"
#include "recorder/widgets/controls/signal_watch.h"
#include "recorder/widgets/widget_element.h"

#include <QAction>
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

class Button : public Control {
public:
    using Control::Control;

    QString role() const override {
        return qobject_cast<QCheckBox*>(widget())      ? "checkbox"
               : qobject_cast<QRadioButton*>(widget()) ? "radio"
                                                       : "button";
    }

    QStringList states() const override {
        QStringList all = Control::states();
        if (const auto* box = qobject_cast<QCheckBox*>(widget());
            box && box->checkState() == Qt::PartiallyChecked)
            all << "mixed";
        else if (button()->isCheckable())
            all << (button()->isChecked() ? "checked" : "unchecked");
        if (const QWidget* page = toolBoxPage(); page && page->isVisible())
            all << "selected";
        return all;
    }

    QString note() const override { return hasMenu() ? "with menu" : ""; }

    Task<> click(Job& job, Click click, std::optional<QPoint> point) override {
        const SignalWatch pressed(button(), &QAbstractButton::pressed);
        const SignalWatch released(button(), &QAbstractButton::clicked);
        co_await Control::click(job, click, point);
        // A button that moves or is disabled between press and release does not fire.
        if (pressed.fired() && !released.fired() && alive() && !hasMenu())
            co_await confirm(
                job, [&] { return released.fired(); }, "was pressed, and did not fire on release");
    }

    Task<> setChecked(Job& job, bool checked) override {
        if (!checked && button()->isChecked() && role() == "radio" && button()->autoExclusive())
            throw cannot("cannot be turned off. Check another option of its group");
        co_await Control::setChecked(job, checked);
    }

    Task<> select(Job& job, QStringList item) override {
        if (toolBoxPage()) {
            co_await clickAt(job, [&] { return spot(std::nullopt); });
            co_await confirm(
                job, [&] { return is("selected"); }, "was clicked and did not open its page");
            co_return;
        }
        if (!item.isEmpty() || !button()->isCheckable())
            co_await Control::select(job, item);
        co_await setChecked(job, true);
    }

    Task<> openMenu(Job& job) override {
        const auto* tool = qobject_cast<QToolButton*>(widget());
        if (!tool || !hasMenu() || tool->popupMode() == QToolButton::InstantPopup) {
            co_await Control::openMenu(job);
        } else if (tool->popupMode() == QToolButton::MenuButtonPopup) {
            co_await clickAt(job, [&] { return spotIn(menuArrow()); });
        } else {
            // A person would hold the button down.
            spot(std::nullopt);
            co_await job.deliver([&] { as<QToolButton>()->showMenu(); });
        }
    }

protected:
    QString title() const override {
        const QString text = withoutMnemonic(button()->text());
        // Designer's placeholder for a tool button, which an icon then hides.
        return text == "..." && (!button()->toolTip().isEmpty() || !button()->accessibleName().isEmpty())
                   ? QString()
                   : text;
    }

    QStringList lesserNames() const override {
        const auto* tool = qobject_cast<QToolButton*>(widget());
        return tool && tool->defaultAction() ? QStringList(withoutMnemonic(tool->defaultAction()->text()))
                                             : QStringList();
    }

    QRect clickArea() const override {
        QStyleOptionButton option;
        option.initFrom(widget());
        if (role() != "button")
            return widget()->style()->subElementRect(role() == "radio" ? QStyle::SE_RadioButtonIndicator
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

    bool hasMenu() const {
        if (const auto* tool = qobject_cast<QToolButton*>(widget()))
            return tool->menu() || (tool->defaultAction() && tool->defaultAction()->menu()) ||
                   tool->actions().size() > (tool->defaultAction() ? 1 : 0);
        const auto* push = qobject_cast<QPushButton*>(widget());
        return push && push->menu();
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
