#include "recorder/widgets/families.h"

#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/widget_element.h"
#include <QHash>

namespace reprise::probe {

ElementPtr elementFor(QWidget* widget) {
    if (ElementPtr item = asTrayItem(widget))
        return item;
    // For most controls the class alone decides.
    FamilyByClass& known = widgetToolkit().familyByClass();
    const QMetaObject* kind = widget->isWindow() ? nullptr : widget->metaObject();
    if (const auto family = known.value(kind))
        if (ElementPtr element = family(widget))
            return element;
    for (const auto family :
         {asDisplay, asButton, asValueField, asCombo, asView, asTextField, asMenu, asTabs, asContainer}) {
        if (ElementPtr element = family(widget)) {
            if (kind && family != asContainer && family != asMenu && family != asTabs)
                known[kind] = family;
            return element;
        }
    }
    return std::make_shared<WidgetElement>(widget);
}

} // namespace reprise::probe
