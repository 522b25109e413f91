#pragma once

#include "core/http/auth_spec.h"
#include "core/http/request_spec.h"

namespace redial {

/// What a request, a file or a folder can set, as written. Whatever is empty is inherited.
struct Settings {
    /// Policy text, which may start with the name of a saved policy.
    QString retry;
    std::optional<AuthSpec> auth;
    std::optional<bool> followRedirects;
    std::optional<bool> verifyTls;
    std::optional<bool> useCookies;
    QString authoritiesPath;
    QString certificatePath;
    QString keyPath;
    QString keyPassword;
    /// A URL, or `none`.
    QString proxy;
    /// The fault script that the built-in server plays.
    QString script;

    bool operator==(const Settings &) const = default;
};

/// An `@expect`, `@until` or `@capture`, valid or not.
struct CheckLine {
    enum class Kind { Expect, Until, Capture };

    Kind kind = Kind::Expect;
    /// `status == 200`, or for a capture `job = $.id`.
    QString text;
    bool enabled = true;

    bool operator==(const CheckLine &) const = default;
};

/// A request as a form holds it: valid or not, with its variables as written and its rows that are off.
struct RequestForm {
    /// What follows `###`.
    QString title;
    QString method = QStringLiteral("GET");
    QString url;
    /// The URL's parameters, decoded, and in their places those that are off.
    QList<Field> parameters;
    QList<Field> headers;
    /// A JSON or text body that the format cannot hold has the `path` of its side file, and no `text`.
    BodySpec body;
    Settings settings;
    QList<CheckLine> checks;

    bool operator==(const RequestForm &) const = default;
};

/// What the requests of a file, or of a folder, inherit.
struct Defaults {
    Settings settings;
    QList<Field> headers;
    /// Saved policies: a name and its text.
    QList<Field> policies;

    bool operator==(const Defaults &) const = default;
};

} // namespace redial
