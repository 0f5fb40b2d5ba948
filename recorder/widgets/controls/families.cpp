#include "recorder/widgets/controls/families.h"

#include "recorder/widgets/widget_element.h"

namespace reprise::probe {

ElementPtr elementFor(QWidget* widget) {
    for (const auto family :
         {asDisplay, asButton, asValueField, asCombo, asView, asTextField, asMenu, asTabs, asContainer})
        if (ElementPtr element = family(widget))
            return element;
    return std::make_shared<WidgetElement>(widget);
}

} // namespace reprise::probe
