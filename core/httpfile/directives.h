#pragma once

#include "core/httpfile/request_form.h"

namespace redial {

/// What a directive is about. Several names can share one, as `@redirect` and `@no-redirect` do.
enum class Topic {
    Unknown,
    // Settings
    Retry,
    Auth,
    Redirects,
    Tls,
    Cookies,
    Authorities,
    Certificate,
    Key,
    KeyPassword,
    Proxy,
    Script,
    // Of a request
    Expect,
    Until,
    Capture,
    Name,
    Timeout,
    Prompt,
    Reference,
    Disabled,
    // What a form holds and the format does not
    Header,
    Parameter,
    Field,
    FileField,
    Body,
    AsTyped,
    // Of a file
    Policy,
    Import,
    // Of other clients
    Harmless,
    Unsupported,
};

inline constexpr std::array SettingTopics{
    Topic::Retry,       Topic::Auth, Topic::Redirects,   Topic::Tls,   Topic::Cookies, Topic::Authorities,
    Topic::Certificate, Topic::Key,  Topic::KeyPassword, Topic::Proxy, Topic::Script};

/// A row that a directive holds, and its place among all the rows.
struct PlacedField {
    qsizetype place = 0;
    Field field;
};

/// `# @[default] [off] NAME [VALUE]`. It looks into the line that it was read from.
struct Directive {
    static std::optional<Directive> read(QStringView line);

    Topic topic = Topic::Unknown;
    /// In its usual spelling, if it is known.
    QStringView name;
    QStringView value;
    bool isDefault = false;
    bool isOff = false;

    bool isSetting() const;
    /// Whether it is the file's wherever it stands, and not a request's.
    bool belongsToFile() const;

    Field pair(QChar sign) const;
    PlacedField placedField() const;
    std::optional<CheckLine> check() const;
    /// Applies a setting, or says why it cannot.
    std::optional<QString> applyTo(Settings &settings) const;
    /// "did you mean X?", if it is unknown and one of ours is likely meant.
    std::optional<QString> likelyName() const;
};

/// `# @text`
QString directiveLine(const QString &text);

// Each of these gives such a line.

/// Empty if the setting is inherited.
QString settingDirective(const Settings &settings, Topic topic);
QString checkDirective(const CheckLine &check);
QString pairDirective(Topic topic, const Field &field);
QString placedDirective(Topic topic, const PlacedField &row);

QList<Field> withPlaced(const QList<Field> &fields, QList<PlacedField> rows);

} // namespace redial
