#include "recorder/steps/ending.h"

#include "recorder/platform/app_timers.h"
#include "recorder/platform/fault_log.h"
#include "recorder/runtime/barrier.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/loop.h"
#include "recorder/runtime/strings.h"
#include "recorder/steps/clicking.h"
#include "recorder/steps/settle.h"
#include "recorder/steps/windows.h"
#include "recorder/ui/expected_windows.h"
#include "recorder/ui/toolkit.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace reprise::probe {
namespace {

constexpr const char* endsInDialogAdvice = R"(, or add "endsInDialog":true to the test)";

void requireNoUnexpectedDialog() {
    const ElementPtr dialog = screen::unexpectedDialog();
    if (!dialog)
        return;
    // Only a progress dialog goes away by itself.
    throw Failure{.reason = Reason::Expectation,
                  .message = "an unexpected dialog is open at the end: " + screen::describeBlocker(*dialog) +
                             ". Answer it" + endsInDialogAdvice,
                  .final = !screen::describeDialog(*dialog).progress};
}

void requireNoDialogLeft() {
    requireNoUnexpectedDialog();
    if (const ElementPtr dialog = screen::pendingDialog();
        dialog && context().expectedWindows().wasAnswered(*dialog))
        throw Failure{.reason = Reason::Expectation,
                      .message = screen::describeBlocker(*dialog) +
                                 " was answered, and is still open at the end. Have the test close it" +
                                 endsInDialogAdvice};
}

/// "No" to "Save the changes?", and "Yes" to "Really quit?". Empty for any other question.
QString answerThatLeaves(const DialogInfo& dialog) {
    static const QRegularExpression lastQuestion(R"([^.!?\n]*\?(?=[^?]*$))");
    static const QRegularExpression saves(R"((?<!not )\bsave\b)");
    static const QRegularExpression leaves(R"(\b(quit|exit|close|discard)\b)");
    const QString question = lastQuestion.match(toQt(dialog.message).toLower()).captured();
    if (question.contains(saves))
        return "No";
    return question.contains(leaves) ? "Yes" : "";
}

/// A box that only warns, or that offers to leave anyway, counts if its words tell of a failure. "Stop the
/// export first" and "Changes will be lost" do not.
bool reportsFailure(const Element& dialog, bool offersToLeave) {
    static const QRegularExpression failure(R"(\b(error|failed|failure|could not|couldn't|unable to)\b)",
                                            QRegularExpression::CaseInsensitiveOption);
    const DialogInfo info = screen::describeDialog(dialog);
    const bool needsWords = offersToLeave || info.kind == MessageKind::Warning;
    return screen::isErrorBox(dialog) &&
           (!needsWords || toQt(info.title + " " + info.message).contains(failure));
}

/// The button by which a person leaves without saving. Null if the dialog has none that plainly says so.
ElementPtr discardButtonOf(const ElementPtr& dialog) {
    static const QRegularExpression discards(
        R"(^(discard|don.t save|do not save|(close|quit|exit) without saving)\b)",
        QRegularExpression::CaseInsensitiveOption);
    const QString answer = answerThatLeaves(screen::describeDialog(*dialog));
    ElementPtr discarding;
    ElementPtr answering;
    walk(dialog, false, [&](const ElementPtr& element) {
        if (element->role() != Role::Button)
            return;
        if (!discarding &&
            (element->toolkit().discardsChanges(*element) || element->name().contains(discards)))
            discarding = element;
        if (!answer.isEmpty() && element->name() == answer)
            answering = element;
    });
    return discarding ? discarding : answering;
}

/// Closes the app's windows, and answers what it asks about them.
class Quitter {
public:
    explicit Quitter(Job& job) : job_(job) {}

    /// Comes back if the app's event loop is still running when there is no more that a person would do.
    Task<> closeAsPersonWould() {
        // Each document may ask.
        constexpr int mostRounds = 32;
        const auto patienceEnds = wire::Clock::now() + std::chrono::seconds(2);
        co_await closeWindows();
        for (int round = 0; round < mostRounds || wire::Clock::now() < patienceEnds; ++round) {
            const ElementPtr dialog = screen::pendingDialog();
            if (!dialog && context().loop().appIsQuitting())
                co_return;
            const ElementPtr discard = dialog ? discardButtonOf(dialog) : nullptr;
            if (dialog && !wasOpenBefore(*dialog) && reportsFailure(*dialog, discard != nullptr)) {
                outcome.errorBox = screen::describeBlocker(*dialog).toStdString();
                co_return;
            }
            if (discard) {
                job_.amendments.discardedChanges = true;
                job_.resendAmendments();
                co_await clickElement(job_, *discard);
                co_await letAppReact();
            } else if (dialog && screen::describeDialog(*dialog).progress) {
                co_await job_.until([&] {
                    if (dialog->alive() && dialog->whyHidden().isEmpty())
                        throw notActionable(dialog->describe() + " stays open");
                });
                co_await letAppReact();
            } else if (!dialog && !std::ranges::all_of(screen::windows(), [&](const ElementPtr& window) {
                           return wasOpenBefore(*window);
                       })) {
                // An app may show its main window once a first dialog has been closed.
                co_await closeWindows();
            } else if (!dialog && !screen::windows().empty() && wire::Clock::now() < patienceEnds) {
                // An app may refuse to close, finish its work, and then close by itself.
                co_await job_.pause();

            } else {
                co_return;
            }
        }
    }

    Task<> closeWindows() {
        const ElementPtr main = screen::mainWindow();
        job_.amendments.rejectedMainDialog = main && main->role() == Role::Dialog;
        job_.resendAmendments();
        std::ranges::move(screen::windows(), std::back_inserter(asked_));
        context().appTimers().beginInput();
        co_await job_.deliver(
            [] { std::ranges::for_each(context().toolkits().all(), &Toolkit::closeAllWindows); });
        co_await letAppReact();
    }

    wire::QuitOutcome outcome;

private:
    bool wasOpenBefore(const Element& window) const {
        return std::ranges::any_of(asked_, [&](const ElementPtr& each) {
            return each->alive() && each->identity() == window.identity();
        });
    }

    Task<> letAppReact() {
        co_await settle(job_);
        context().appTimers().endInput();
        co_await awaitTimers(job_);
    }

    Job& job_;
    /// The windows that have been asked to close.
    Elements asked_;
};

/// It is repeated, because ending the loop of a dialog that comes before the main loop only starts that one.
void endEventLoops() {
    faults::stopTakingErrors();
    auto* timer = new ProbeTimer(QCoreApplication::instance());
    connectGuarded(timer, &QTimer::timeout, timer, [] { QCoreApplication::exit(0); });
    timer->start(10);
}

} // namespace

Task<> handle(Job& job, const wire::VerifyEnd& request) {
    co_await job.idle();
    if (!request.endsInDialog && !request.strict)
        co_await job.until(requireNoUnexpectedDialog);
    co_await awaitTimers(job);
    if (request.endsInDialog)
        co_return;
    if (request.strict) {
        co_await job.until(requireNoDialogLeft);
        co_return;
    }
    try {
        requireNoDialogLeft();
    } catch (const Failure& failure) {
        job.response.result.warnings.push_back(strictnessWarning(failure.message.toStdString()));
    }
}

Task<> handle(Job& job, const wire::Quit& request) {
    // First as a person would, so that the app saves its settings and cleans up.
    try {
        co_await closePopupsAndDialogs(job);
    } catch (const Failure&) {
        // Closing the other windows, or forcing the exit, comes next.
    }
    Quitter quitter(job);
    if (!request.force) {
        co_await quitter.closeWindows();
        co_return;
    }
    try {
        co_await quitter.closeAsPersonWould();
    } catch (const Failure&) {
        // Forcing the exit comes next.
    }
    if (context().loop().appIsQuitting() && !screen::pendingDialog())
        co_return;
    job.response.reading = quitter.outcome;
    endEventLoops();
}

} // namespace reprise::probe
