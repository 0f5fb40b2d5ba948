#include "recorder/steps/typing.h"

#include "recorder/runtime/strings.h"
#include "recorder/steps/cells.h"
#include "recorder/steps/choosing.h"
#include "recorder/steps/clicking.h"
#include "recorder/steps/keyboard.h"
#include "recorder/steps/settle.h"

namespace reprise::probe {
namespace {

QString comparable(const QString& text) {
    return composed(text).toUpper().toCaseFolded().remove(u'\r').replace(QChar::Nbsp, u' ');
}

/// A field may change the case, and may put in separators as a mask does.
bool isSameValue(const QString& content, const QString& typed) {
    const QString shown = comparable(content);
    const QString wanted = comparable(typed);
    qsizetype matched = 0;
    for (qsizetype at = 0; at < shown.size(); ++at) {
        // A leading minus makes another number, and so does a point or a comma that starts no group of three.
        const auto isDigitAt = [&](qsizetype place) {
            return place < shown.size() && shown.at(place).isDigit();
        };
        const bool startsGroup = QStringView(u".,'").contains(shown.at(at)) && isDigitAt(at + 1) &&
                                 isDigitAt(at + 2) && isDigitAt(at + 3);
        const bool isSeparator = QStringView(u" ()/:+").contains(shown.at(at)) ||
                                 (shown.at(at) == u'-' && at > 0) || (startsGroup && matched > 0);
        if (matched < wanted.size() && shown.at(at) == wanted.at(matched))
            ++matched;
        else if (!isSeparator)
            return false;
    }
    return matched == wanted.size();
}

/// A password is compared here and never reported, so it does not leave its field.
bool tookText(const Element& element, const Editable& field, const QString& typed,
              const std::optional<QString>& before) {
    const QString expected = field.expectedContent(typed);
    const std::optional<QString> content = element.entered();
    if (!content)
        return false;
    if (element.isPassword() || field.keepsContentExactly())
        return *content == expected;
    if (expected.isEmpty())
        return content->isEmpty() || field.hasInputMask();
    if (const std::optional<bool> holdsNumber = field.holdsNumber(typed))
        return *holdsNumber;
    // What was there before may hold the typed characters by chance.
    const bool isUntouched = content == before && !isSameValue(field.withoutAffixes(*content), expected);
    return containsAsSubsequence(composed(*content), composed(expected)) &&
           (!isUntouched || field.hasInputMask() || field.isMultiLine());
}

/// Version 1 also takes a field that has dropped spaces, or has kept other text beside what was typed.
bool holdsOnlyText(const Element& element, const Editable& field, const QString& typed) {
    if (element.isPassword() || field.hasInputMask() || field.holdsNumber(typed).has_value())
        return true;
    const QString content = field.withoutAffixes(element.entered().value_or(QString()));
    const QString expected = field.expectedContent(typed);
    return field.isMultiLine() ? comparable(content) == comparable(expected) : isSameValue(content, expected);
}

/// Keeps passwords out of what is logged and recorded, and secrets out of fields that would show them.
void protectPassword(Job& job, const Element& field) {
    const auto& run = std::get<wire::RunStep>(job.request().operation);
    if (!field.isPassword()) {
        const auto* step = run.step.as<steps::Type>();
        if (run.secret || (step && step->secret))
            throw refused("a 'secret' is typed only into a password field, and " + field.describe() +
                          " is not one");
        return;
    }
    if (run.textIsLogged)
        throw refused(
            R"(a parameter is logged, so it cannot fill a password field. Pass an alias, and use "secret":"${alias}")");
    job.amendments.passwordField = field.nameOrId().toStdString();
    // Opening a cell's editor was input, so the amendments may have gone out already.
    job.resendAmendments();
}

/// A person clicks into a field that does not have the focus, and the app may react to that click.
Task<> enterField(Job& job, const Element& element) {
    const Focusable& focus = *element.focusable();
    co_await job.prepare([&] { element.activateWindow(); });
    if (focus.hasFocus() && !focus.focusHost())
        co_return;
    if (!focus.hasFocus()) {
        co_await clickPlainly(job, element);
        co_await job.idle();
    }
    co_await focusElement(job, element);
}

Task<> typeIntoField(Job& job, const Element& element, const Editable& field, const QString& text,
                     bool commit) {
    element.requireClickable();
    if (field.isReadOnly())
        throw notActionable(element.describe() + " is read-only");
    if (text.contains(u'\n') && !field.isMultiLine())
        throw refused(element.describe() +
                      " holds one line, and the text has a line break. Use \"commit\":true to press Enter");
    const std::vector<Key> keys = text.isEmpty() ? input::keysNamed("Backspace") : field.keysFor(text);

    co_await enterField(job, element);
    const std::optional<QString> before = element.entered();
    co_await job.deliver([&] { field.selectAll(); });
    co_await sendKeys(job, element, keys);
    // A field for a code sends it after the last character. The step says that it did so for the person too.
    if (job.strictness().waives(StrictRule::TypedValue) && !commit &&
        (!element.isReachable() || element.entered() == QString()))
        co_return;
    if (field.showsCompletionAfter(text))
        co_await sendKeys(job, element, input::keysNamed("Delete"));

    const QString shown = element.text().value_or(QString());
    if (!tookText(element, field, text, before))
        throw notActionable(element.describe() + " did not take the text" +
                            (element.isPassword() ? "" : ": it shows " + quote(shown)) +
                            ". A validator, mask, range or length limit may have refused it");
    if (!holdsOnlyText(element, field, text))
        job.breach(
            underRule(StrictRule::TypedValue,
                      notActionable(element.describe() +
                                    " ended up with another text than was typed: it shows " + quote(shown))));
    if (shown != text && !element.isPassword())
        remarkShown(job, shown);
    if (!commit)
        co_return;
    co_await sendKeys(job, element, input::keysNamed("Enter"));
    co_await job.idle();
    // Other text may be the app's way of showing the same value, but not the text that was there before.
    if (!keptOnEnter(element, text) && (element.entered() == before || field.holdsNumber(text).has_value()))
        job.breach(
            underRule(StrictRule::TypedValue,
                      notActionable(element.describe() + " did not keep the text after Enter: it shows " +
                                    quote(element.text().value_or(QString())))));
}

Task<> adjust(Job& job, const ElementPtr& element, const QString& text, bool commit) {
    const Adjustable::Plan plan = element->adjustable()->planToSet(text);
    element->requireClickable();
    if (!plan.outOfRange.isEmpty())
        throw notActionable(element->describe() + u' ' + plan.outOfRange);
    if (plan.needsFocus)
        co_await focusElement(job, *element);
    for (const auto& move : plan.moves) {
        // A move may return from a dialog after the step has ended, so it keeps its element alive.
        const std::function<void()> work = [element, move] { move(); };
        if (&move == &plan.moves.front())
            co_await job.deliver(work);
        else if (element->alive())
            co_await job.finish(work);
    }
    co_await confirm(job, *element, plan.isSet, "did not keep the " + plan.noun);
    if (commit && plan.commitsWithEnter && element->alive())
        co_await sendKeys(job, *element, input::keysNamed("Enter"));
}

} // namespace

bool keptOnEnter(const Element& element, const QString& typed) {
    if (element.alive() && element.viewItem())
        return keptByCell(element, typed);
    const Editable* field = element.isReachable() && !element.isPassword() ? element.editable() : nullptr;
    // A field that sends its text on Enter is empty afterwards.
    if (!field || field->isMultiLine() || element.entered().value_or(QString()).isEmpty())
        return true;
    return field->holdsNumber(typed).value_or(holdsOnlyText(element, *field, typed));
}

Task<> typeInto(Job& job, const ElementPtr& element, const QString& text, bool commit) {
    if (element->viewItem()) {
        // This comes back here with the cell's editor, once that is open.
        co_await typeIntoCell(job, *element, text);
        co_return;
    }
    protectPassword(job, *element);
    const ElementPtr editor = element->choosable() ? element->choosable()->textEditor() : element;
    if (!editor)
        co_await chooseInCombo(job, *element, text);
    else if (const Editable* field = editor->editable())
        co_await typeIntoField(job, *editor, *field, text, commit);
    else if (editor->adjustable())
        co_await adjust(job, editor, text, commit);
    else
        throw editor->cannot("takes no text. Name a field, spin box, date, slider, editable combo or cell");
}

void remarkShown(Job& job, const QString& shown) {
    job.response.result.shows = shortened(shown, 200).toStdString();
}

} // namespace reprise::probe
