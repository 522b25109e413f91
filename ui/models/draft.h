#pragma once

#include "core/http/request_spec.h"

class QJsonObject;

namespace redial::ui {

/// Everything on the request page, as it was typed, valid or not.
struct Draft {
    RequestSpec request;
    /// The URL's parameters, and those that are turned off.
    QList<Field> parameters;
    QString policy;
    /// What the built-in server plays.
    QString script;

    bool operator==(const Draft &) const = default;
};

/// At the start of a URL, this stands for the built-in server, whose port changes with each start.
inline constexpr QStringView BuiltInServer = u"{{lab}}";
bool usesBuiltInServer(const QString &url);

QJsonObject draftToJson(const Draft &draft);
Draft draftFromJson(const QJsonObject &json);

struct Scenario {
    QString title;
    Draft draft;
};

/// Ready requests for the built-in server. The first is what a new user sees.
QList<Scenario> scenarios();

} // namespace redial::ui
