#include "recorder/steps/actions.h"

#include "formats/fingerprint.h"
#include "formats/steps/text_check.h"
#include "recorder/core/strings.h"
#include "recorder/plugins/calls.h"
#include "recorder/plugins/plugins.h"
#include "recorder/steps/attempt.h"
#include "recorder/tree/durable.h"
#include "recorder/tree/locate.h"
#include "recorder/tree/screen.h"
#include "recorder/tree/witness.h"

#include <QClipboard>
#include <QGuiApplication>

namespace reprise::probe {
namespace {

Task<> pressKeys(Job& job, const std::string& names) {
    const std::vector<Key> keys = input::keysNamed(names);
    const std::function<QWindow*()> window = screen::keyboardWindow;
    for (const Key& key : keys) {
        co_await job.prepare([] {
            if (const ElementPtr front = screen::frontWindow())
                front->activateWindow();
        });
        co_await input::press(job, window, key);
        co_await job.idle();
    }
}

Task<> click(const Attempt& attempt) {
    const ElementPtr element = attempt.element();
    const Click click = attempt.click();
    co_await element->click(attempt.job, click, attempt.point());
}

Task<> type(const Attempt& attempt) {
    const ElementPtr element = attempt.element();
    const ElementPtr field = element->typingField();
    if (field->role() == "password" && flagAt(attempt.step, "isLogged"))
        throw refused(
            R"(a parameter is logged, so it cannot fill a password field. Pass an alias, and use "secret":"${alias}")");
    if (field->role() == "password")
        attempt.job.amendments["password"] =
            (field->name().isEmpty() ? field->id() : field->name()).toStdString();
    else if (attempt.step.contains("secret"))
        throw refused("a 'secret' is typed only into a password field, and " + field->describe() +
                      " is not one");
    co_await element->type(attempt.job, stringAt(attempt.step, "text"), flagAt(attempt.step, "commit"));
}

Task<> press(const Attempt& attempt) {
    if (attempt.step.contains("target")) {
        const ElementPtr element = attempt.element();
        co_await element->focus(attempt.job);
    } else {
        const QString wanted = stringAt(attempt.step, "window");
        const Elements named = windowsNamed(wanted);
        if (named.empty())
            throw notFound(wanted.isEmpty() ? "the app shows no window"
                                            : "no window matches " + quote(wanted));
        const ElementPtr window = wanted.isEmpty() ? screen::frontWindow() : named.front();
        if (const ElementPtr blocker = window->blocker(); blocker && !screen::isPopup(*blocker))
            throw notActionable(window->describe() + " is behind " + screen::describeBlocker(*blocker));
        // On replay the keys must wait for the same window, and not dismiss a dialog that nobody expected.
        if (wanted.isEmpty() && !screen::isPopup(*window) && !durableWindow(*window).startsWith("window:"))
            attempt.job.amendments["window"] = durableWindow(*window).toStdString();
        screen::markExpected(*window);
        co_await attempt.job.prepare([&] { window->activateWindow(); });
    }
    co_await pressKeys(attempt.job, textAt(attempt.step, "keys"));
}

Task<> check(const Attempt& attempt) {
    const ElementPtr element = attempt.element();
    co_await element->setChecked(attempt.job, flagAt(attempt.step, "checked", true));
}

Task<> select(const Attempt& attempt) {
    const json::object& target = objectAt(attempt.step, "target");
    QStringList item = stringsAt(attempt.step, "item");
    ElementPtr element;
    // People say "the tab" for the bar too: {"role":"tab"} with an item is the tab of that name.
    if (textAt(target, "role") == "tab" && !target.contains("name") && !target.contains("ref") &&
        item.size() == 1) {
        json::object named = target;
        if (target.contains("id"))
            named["role"] = "tabs";
        else
            named["name"] = item.takeFirst().toStdString();
        element = locate(named);
        witness(attempt.job, element, named);
    } else {
        element = attempt.element();
    }
    co_await element->select(attempt.job, item);
}

Task<> expand(const Attempt& attempt) {
    const ElementPtr element = attempt.element();
    co_await element->setExpanded(attempt.job, flagAt(attempt.step, "expanded", true));
}

Task<> menu(const Attempt& attempt) {
    const bool ofButton = attempt.step.contains("target");
    if (ofButton) {
        const ElementPtr button = attempt.element();
        co_await button->openMenu(attempt.job);
    }
    co_await screen::chooseFromMenu(attempt.job, stringsAt(attempt.step, "path"), ofButton);
}

Task<> contextMenu(const Attempt& attempt) {
    const ElementPtr element = attempt.element();
    const Click rightClick{Qt::RightButton};
    co_await element->click(attempt.job, rightClick, attempt.point());
    co_await screen::chooseFromMenu(attempt.job, stringsAt(attempt.step, "path"), true);
}

ElementPtr buttonOf(const ElementPtr& dialog, const QString& text) {
    Elements exact;
    Elements loose;
    walk(dialog, false, [&](const ElementPtr& element) {
        if (element->role() == "button" && bareName(element->name()) == bareName(text))
            (element->name() == text ? exact : loose).push_back(element);
    });
    const Elements& found = exact.empty() ? loose : exact;
    if (found.size() > 1)
        throw ambiguous(dialog->describe() + " has several buttons " + quote(text) +
                            ". Use `click` with one of these targets",
                        {jsonText(durableTarget(found[0])), jsonText(durableTarget(found[1]))});
    if (found.empty())
        throw notFound(screen::describeBlocker(*dialog) + " has no button " + quote(text),
                       {"buttons: " + stringsAt(screen::describeDialog(*dialog), "buttons").join(", ")});
    return found.front();
}

Task<> answer(const Attempt& attempt) {
    const Elements dialogs = windowsNamed("dialog");
    if (dialogs.empty())
        throw notFound("no dialog is open to answer");
    const ElementPtr dialog = screen::pendingDialog() ? screen::pendingDialog() : dialogs.front();
    const QString text = stringAt(attempt.step, "button");
    if (text != "escape") {
        const ElementPtr button = buttonOf(dialog, text);
        witness(attempt.job, button, namedTarget("button", text.toStdString()));
        const Click plain;
        screen::markExpected(*dialog);
        co_await button->click(attempt.job, plain, std::nullopt);
        co_return;
    }
    dialog->spot(std::nullopt);
    screen::markExpected(*dialog);
    co_await attempt.job.prepare([&] { dialog->activateWindow(); });
    co_await pressKeys(attempt.job, "Esc");
    co_await screen::awaitRest(attempt.job);
    co_await attempt.job.until([&] {
        if (dialog->alive() && dialog->whyHidden().isEmpty() && !dialog->blocker())
            throw notActionable(dialog->describe() +
                                " stayed open after Escape. Answer with one of its buttons");
    });
}

Task<> chooseFile(const Attempt& attempt) {
    co_await screen::chooseFile(attempt.job, stringsAt(attempt.step, "path"));
}

Task<> scroll(const Attempt& attempt) {
    const ElementPtr element = attempt.element();
    if (!attempt.step.at("to").is_object()) {
        co_await element->scroll(attempt.job, attempt.step.at("to"));
        co_return;
    }
    // Looking for a spot is what scrolls, and what is disabled can be scrolled to all the same.
    const ElementPtr goal = attempt.element("to");
    try {
        goal->spot(std::nullopt);
    } catch (const Failure& failure) {
        if (!flagAt(failure.more, "onlyDisabled"))
            throw;
    }
}

Task<> close(const Attempt& attempt) {
    const ElementPtr element = attempt.element();
    co_await element->close(attempt.job);
}

Task<> setClipboard(const Attempt& attempt) {
    const QString text = stringAt(attempt.step, "text");
    const std::function<void()> put = [text] { QGuiApplication::clipboard()->setText(text); };
    co_await attempt.job.deliver(put);
    co_await attempt.job.until([&] {
        if (QGuiApplication::clipboard()->text() != text)
            throw notActionable(
                QString("the clipboard did not take the text") +
                (QGuiApplication::platformName().startsWith("wayland")
                     ? ". A headless compositor has none, and others give it only to the active app"
                     : ""));
    });
}

void keepValue(const Attempt& attempt) {
    const ElementPtr element = attempt.element();
    if (element->role() == "password")
        throw refused("a password field's content is never read");
    const QString message =
        element->role() == "dialog" ? stringAt(screen::describeDialog(*element), "message") : QString();
    const QString shown = message.isEmpty() ? element->text().value_or(element->name()) : message;
    const std::string pattern = textAt(attempt.step, "matches");
    const std::string value =
        pattern.empty() ? shown.toStdString() : matchIn(pattern, shown.toStdString()).value_or("");
    const bool isOld = stringsAt(attempt.step, "unlike").contains(QString::fromStdString(value));
    if (value.empty() || isOld) {
        Failure failure{
            "EXPECTATION",
            element->describe() + " shows " + (isOld ? "no new value" : "nothing") + " to remember" +
                (pattern.empty() ? "" : " that matches /" + QString::fromStdString(pattern) + "/") +
                ": it shows " + quote(shown, 300)};
        failure.more = {{"expected", pattern}, {"actual", shown.left(4000).toStdString()}};
        throw Failure(failure);
    }
    attempt.job.remarks["value"] = value;
}

Task<> remember(const Attempt& attempt) {
    keepValue(attempt);
    co_return;
}

Task<> inPlugin(const Attempt& attempt) {

    const std::function<json::value()> work = [step = attempt.step] {
        if (textAt(step, "action") == "login")
            Plugins::instance().login(step);
        else
            Plugins::instance().runStep(step);
        return json::value();
    };
    co_await callPlugin(attempt.job, work);
}

} // namespace

Task<> tryAction(Job& job, const json::object& step, const Refs& refs) {
    static const std::map<std::string, Task<> (*)(const Attempt&)> actions{{"click", click},
                                                                           {"hover", hover},
                                                                           {"drag", drag},
                                                                           {"drop", drop},
                                                                           {"wheel", wheel},
                                                                           {"resize", resize},
                                                                           {"type", type},
                                                                           {"press", press},
                                                                           {"check", check},
                                                                           {"select", select},
                                                                           {"expand", expand},
                                                                           {"menu", menu},
                                                                           {"context_menu", contextMenu},
                                                                           {"answer", answer},
                                                                           {"choose_file", chooseFile},
                                                                           {"scroll", scroll},
                                                                           {"close", close},
                                                                           {"set_clipboard", setClipboard},
                                                                           {"remember", remember},
                                                                           {"do", inPlugin},
                                                                           {"login", inPlugin}};
    const Attempt attempt{job, step, refs};
    co_await actions.at(textAt(step, "action"))(attempt);
}

} // namespace reprise::probe
