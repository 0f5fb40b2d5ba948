#include "recorder/steps/dialogs.h"

#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/steps/choosing.h"
#include "recorder/steps/clicking.h"
#include "recorder/steps/coverage.h"
#include "recorder/steps/error_boxes.h"
#include "recorder/steps/keyboard.h"
#include "recorder/steps/note_target.h"
#include "recorder/steps/settle.h"
#include "recorder/ui/durable.h"
#include "recorder/ui/expected_windows.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/toolkit.h"

#include <QDir>

namespace reprise::probe {
namespace {

ElementPtr dialogNamedBy(const steps::Answer& answer) {
    ElementPtr dialog = dialogToAnswer();
    if (!dialog)
        throw notFound("no dialog is open to answer");
    const Elements named = windowsNamed(WindowName::parse(answer.window));
    if (std::ranges::find(named, dialog->identity(), &Element::identity) == named.end())
        throw notFound("the dialog to answer is " + screen::describeBlocker(*dialog) + ", and not " +
                       quote(toQt(answer.window)));
    if (answer.icon && dialog->toolkit().dialogFacts(*dialog).kind != answer.icon)
        throw notFound("the dialog to answer is " + screen::describeBlocker(*dialog) +
                       ", which does not have the icon " + quote(enumText(*answer.icon)));
    return dialog;
}

ElementPtr findDialogButton(const ElementPtr& dialog, const QString& text) {
    Elements buttons;
    walk(dialog, false, [&](const ElementPtr& element) {
        if (element->role() == Role::Button)
            buttons.push_back(element);
    });
    const Elements found = bestNamed(std::move(buttons), text);
    if (found.size() > 1)
        throw ambiguous(dialog->describe() + " has several buttons " + quote(text) +
                            ". Use `click` with one of these targets",
                        {jsonText(durableTarget(found[0])), jsonText(durableTarget(found[1]))});
    if (found.empty())
        throw notFound(screen::describeBlocker(*dialog) + " has no button " + quote(text),
                       {"buttons: " + toQt(screen::describeDialog(*dialog).buttons).join(", ")});
    return found.front();
}

Task<> awaitClosed(Job& job, const Element& dialog, const QString& otherwise) {
    const std::function<bool()> never = [] { return false; };
    co_await confirm(job, dialog, never, otherwise);
}

/// Throws unless a file dialog of this description would take the paths.
void requireSuitable(const wire::FileChooserInfo& chooser, const QStringList& paths) {
    if (paths.size() > 1 && chooser.mode != wire::FileChooserMode::OpenSeveral)
        throw refused("this file dialog takes one path");
    for (const auto& path : paths) {
        const QFileInfo file(path);
        if (chooser.takesNew ? !file.dir().exists() : !file.exists())
            throw notFound((chooser.takesNew ? "the folder of " : "") + quote(path, 400) + " does not exist");
        // A dialog takes a folder's name as the wish to go there, and would stay open.
        if (file.isDir() != (chooser.mode == wire::FileChooserMode::Folder))
            throw fatal(quote(path, 400) +
                        (file.isDir() ? " is a folder, and the dialog wants a file" : " is not a folder"));
    }
}

} // namespace

Task<> answerDialog(Job& job, const steps::Answer& answer) {
    const ElementPtr dialog = dialogNamedBy(answer);
    const ElementPtr button = answer.dismisses() ? nullptr : findDialogButton(dialog, toQt(answer.button));
    (button ? button : dialog)->requireClickable();
    const bool isNamed = answer.icon || WindowName::parse(answer.window).title;
    if (!isNamed)
        requireExpectedIfError(job, *dialog);
    if (!isNamed && job.request().describe) {
        job.amendments.window = dialogByTitle(*dialog).text();
        job.amendments.icon = dialog->toolkit().dialogFacts(*dialog).kind;
    }
    context().expectedWindows().add(*dialog);
    if (button) {
        noteTarget(job, button, namedTarget(Role::Button, answer.button));
        context().expectedWindows().noteAnswered(*dialog);
        co_await clickElement(job, *button);
        co_return;
    }
    reportTouch(job, dialog);
    co_await job.prepare([&] { dialog->activateWindow(); });
    co_await pressKeys(job, "Esc");
    co_await awaitRest(job);
    co_await awaitClosed(job, *dialog, "stayed open after Escape. Answer with one of its buttons");
}

Task<> chooseFiles(Job& job, const QStringList& paths, const QString& filter) {
    const ElementPtr dialog = screen::fileChooser();
    if (!dialog)
        throw notFound("no file dialog is open");
    context().expectedWindows().add(*dialog);
    reportTouch(job, dialog);
    Toolkit& toolkit = dialog->toolkit();
    requireSuitable(toolkit.describeFileChooser(*dialog), paths);
    const FileChoice choice = toolkit.planToChooseFiles(*dialog, paths);
    if (!filter.isEmpty()) {
        const ElementPtr types = toolkit.fileTypeCombo(*dialog);
        if (!types)
            throw dialog->cannot("offers no file types. Leave out 'filter'");
        co_await chooseInCombo(job, *types, filter);
    }
    if (choice.fieldToFocus)
        co_await focusElement(job, *choice.fieldToFocus);
    if (choice.enterPaths)
        co_await job.deliver(choice.enterPaths);
    if (choice.buttonToClick) {
        // The dialog enables its button only once it has looked at the name.
        co_await job.until([&] { choice.buttonToClick->requireClickable(); });
        co_await clickElement(job, *choice.buttonToClick);
    }
    co_await awaitTransition(job, toolkit);
    co_await awaitClosed(job, *dialog, "stayed open");
}

} // namespace reprise::probe
