#include "palette/pages/offer_prompts.h"

#include <QRegularExpression>

namespace reprise::palette {
namespace {

/// Reads "8 to 18", "at least 8", "at most 18" or "8".
std::optional<Bounds<double>> rangeFrom(const QString& text) {
    static const QString number = R"([-+]?\d+(?:\.\d+)?(?:e[-+]?\d+)?)";
    static const QRegularExpression form(
        QString("^(?|(?:from )?(%1) to (%1)|at least (%1)|at most ()(%1)|((%1)))$").arg(number),
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch found = form.match(text.simplified());
    if (!found.hasMatch())
        return std::nullopt;
    const auto end = [&](int group) {
        return found.captured(group).isEmpty() ? std::nullopt
                                               : std::optional(found.captured(group).toDouble());
    };
    return Bounds<double>{end(1), end(2)};
}

} // namespace

bool isEditedFirst(const wire::CheckOffer& offer) {
    return offer.rememberAs || offer.check.contains || offer.check.matches || offer.check.number;
}

Prompt promptFor(const wire::CheckOffer& offer, const AddOffer& add,
                 const std::function<void(const QString& why)>& refuse) {
    const Check& check = offer.check;
    Prompt prompt{.confirm = "Add"};
    if (offer.rememberAs) {
        prompt.title = "Remember it under which name?";
        prompt.hint = "Each run reads the value anew. Later steps and checks write it as ${name}.";
        prompt.value = toQt(*offer.rememberAs);
    } else if (check.number) {
        prompt.title = "Which numbers are right?";
        prompt.hint = "Write \"8 to 18\", \"at least 8\" or \"at most 18\".";
        prompt.value =
            toQt(spelt(check.number->min.value_or(0)) + " to " + spelt(check.number->max.value_or(0)));
    } else if (check.contains) {
        prompt.title = "What must it contain?";
        prompt.hint = "Keep the part that matters.";
        prompt.value = toQt(*check.contains);
    } else {
        prompt.title = "Which pattern must it match?";
        prompt.hint = "A regular expression. \\d+ is any number, and .* any text.";
        prompt.value = toQt(check.matches.value_or(""));
    }
    prompt.done = [offer, add, refuse](const QString& answer) {
        wire::CheckOffer edited = offer;
        if (offer.rememberAs)
            edited.rememberAs = answer.trimmed().toStdString();
        else if (offer.check.number)
            edited.check.number = rangeFrom(answer);
        else
            (offer.check.contains ? edited.check.contains : edited.check.matches) = answer.toStdString();
        if (offer.check.number && !edited.check.number)
            return refuse("That is no range.");
        add(edited);
    };
    return prompt;
}

} // namespace reprise::palette
