#pragma once

#include "palette/pages/page.h"

namespace reprise::palette {

using AddOffer = std::function<void(const wire::CheckOffer&)>;

/// Whether the person first edits a part of it: a text, a pattern, a range or a name.
bool isEditedFirst(const wire::CheckOffer& offer);
/// Asks for that part, and hands over the edited offer. `refuse` gets the reason if the answer is of no use.
Prompt promptFor(const wire::CheckOffer& offer, const AddOffer& add,
                 const std::function<void(const QString& why)>& refuse);

} // namespace reprise::palette
