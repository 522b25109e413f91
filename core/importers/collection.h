#pragma once

#include "core/base/names.h"
#include "core/httpfile/request_form.h"
#include "core/workspace/environments.h"

namespace redial {

enum class ImportFormat { Curl, Postman, PostmanEnvironment, OpenApi, Har };

inline constexpr auto ImportFormatNames = std::to_array<Named<ImportFormat>>({
    {ImportFormat::Curl, u"curl commands"},
    {ImportFormat::Postman, u"a Postman collection"},
    {ImportFormat::PostmanEnvironment, u"a Postman environment"},
    {ImportFormat::OpenApi, u"an OpenAPI document"},
    {ImportFormat::Har, u"a HAR recording"},
});

/// Something that did not come in, or not as it was.
struct ImportNote {
    /// In the source's own terms: "line 3", "Orders / Create", "GET /pets".
    QString place;
    QString message;

    bool operator==(const ImportNote &) const = default;
};

struct ImportedRequest {
    RequestForm form;
    /// Any text. The writer makes comments of it.
    QStringList comments;
};

struct ImportedFile {
    /// The names of its folders and then its own, as the source has them.
    QStringList path;
    QStringList comments;
    QList<Field> variables;
    Defaults defaults;
    QList<ImportedRequest> requests;
};

/// What an importer has read. Its text is as a `.http` file would have it, with `{{variables}}`.
struct Collection {
    static constexpr qsizetype MostRequests = 100'000;

    ImportFormat format = ImportFormat::Curl;
    QString name;
    QList<ImportedFile> files;
    QList<Environment> environments;
    QList<ImportNote> notes;

    qsizetype requestCount() const;
    /// Adds it if there is none.
    Environment &environment(const QString &name);
    void note(const QString &place, const QString &message) { notes.append({place, message}); }
};

/// The text with its braces escaped, so that none of it is taken for a variable.
QString asLiteral(const QString &text);
/// A name that `{{ }}` can hold.
QString variableName(const QString &name);

/// Of the kind that suits the type, and sent byte for byte. Adds the Content-Type unless it is there already,
/// or the kind says as much.
void setTextBody(RequestForm &form, const QByteArray &text, const QString &contentType);
/// The first that is on, or empty.
std::optional<QString> headerIn(const RequestForm &form, QStringView name);
/// Those that are off stay.
void removeHeaders(RequestForm &form, QStringView name);

} // namespace redial
