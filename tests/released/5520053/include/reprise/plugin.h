#pragma once

/// A plugin teaches Reprise about one app. It is a shared library that the probe loads into that app:
///
///     REPRISE_PLUGIN(plugin) {
///         plugin.name = "shop";
///         plugin.busy = [] { return isSaving() ? "saving" : ""; };
///     }
///
/// The body runs once the app's event loop does. It, and everything that it offers, runs on the GUI thread.
/// To fail, throw a std::exception: its text is reported, and the rest keeps working.

#include <QList>
#include <QRect>
#include <QStringList>
#include <QVariant>

#include <functional>

class QWidget;

namespace reprise::plugin {

/// Changes whenever a struct below does.
constexpr int apiVersion = 1;

/// Something that a widget paints itself, and that a target can name.
struct Part {
    /// "button", "checkbox", "radio", "label" or "widget".
    QString role;
    QString name;
    /// In the widget.
    QRect rect;
    /// What it shows, if that is not its name.
    QString text = {};
    /// Of "checked", "unchecked", "selected" and "disabled".
    QStringList states = {};
    QString id = {};
};

enum class Type { Text, Integer, Number, Flag };

struct Parameter {
    QString name;
    Type type = Type::Text;
};

/// A domain step, which tests use as `do`. `run` gets every parameter, in its type.
struct Step {
    QString name;
    /// Such as "Add {qty} × {product} to the cart".
    QString sentence;
    QList<Parameter> parameters;
    std::function<void(const QVariantMap&)> run;
};

/// A method for `plugin_call`. Its result goes back as JSON.
struct Hook {
    QString name;
    QList<Parameter> parameters;
    std::function<QVariant(const QVariantMap&)> call;
};

/// All but `name` is optional.
struct Plugin {
    /// What tests call it in `requires`.
    QString name;
    /// Brings the app to a defined start. Its popups and dialogs are closed by then.
    std::function<void()> reset;
    std::function<void(const QString& user, const QString& password)> login;
    /// What the app is busy with, or nothing. Every step waits for nothing.
    std::function<QString()> busy;
    /// Asked of each plain widget at every look, so it must be quick.
    std::function<QList<Part>(QWidget*)> parts;
    QList<Step> steps;
    /// The plugin's whole interface: nothing else can be called.
    QList<Hook> hooks;
};

} // namespace reprise::plugin

// NOLINTBEGIN(bugprone-macro-parentheses)
#define REPRISE_PLUGIN(name)                                                                                 \
    extern "C" Q_DECL_EXPORT int reprise_plugin_api_version() {                                              \
        return ::reprise::plugin::apiVersion;                                                                \
    }                                                                                                        \
    extern "C" Q_DECL_EXPORT void reprise_plugin_set_up(::reprise::plugin::Plugin& name)
// NOLINTEND(bugprone-macro-parentheses)
