#include "recorder/steps/lasting_effect.h"

#include "recorder/runtime/strings.h"

namespace reprise::probe {

void LastingEffect::begin(const ElementPtr& element) {
    element_ = element;
    before_ = value();
}

void LastingEffect::noteActed() {
    // A field that sends its text a moment later is empty again.
    const bool mayClear = before_ == QString() && element_->alive() && element_->editable();
    hasChanged_ = before_ && !mayClear && value().value_or(*before_) != *before_;
}

void LastingEffect::requireKept() const {
    if (hasChanged_ && value() == before_)
        throw underRule(
            StrictRule::Timers,
            notActionable(element_->describe() + " took the input, and a moment later was as before"));
}

std::optional<QString> LastingEffect::value() const {
    if (!element_ || !element_->isReachable() || element_->isPassword())
        return std::nullopt;
    if (const std::optional<Checkable> box = element_->checkable())
        return QString::number(box->state);
    return element_->editable() || element_->choosable() ? element_->text() : std::nullopt;
}

} // namespace reprise::probe
