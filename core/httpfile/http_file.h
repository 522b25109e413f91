#pragma once

#include "core/base/duration.h"
#include "core/httpfile/request_form.h"

#include <memory>

namespace redial {

struct Outline;

/// Bytes of a file's text.
struct Span {
    qsizetype start = 0;
    qsizetype end = 0;

    qsizetype size() const { return end - start; }
    bool operator==(const Span &) const = default;
};

/// Something to tell the user about a line, counted from 1.
struct LineNote {
    int line = 0;
    QString message;
};

/// A value and the line that it is written on.
template <typename Value>
struct Lined {
    Value value;
    int line = 0;
};

/// A stretch of a body: text, or the content of a file.
struct BodyPiece {
    enum class Kind { Text, File, FileWithVariables };

    Kind kind = Kind::Text;
    /// The text with the line ends that are to be sent, or the path as written.
    QString text;
    int line = 0;
};

struct Prompt {
    QString name;
    QString description;
};

/// One request of a file, as it is to be sent but for its variables and what it inherits.
struct FileRequest {
    /// All of its text, its separator included.
    Span span;
    /// Of the method and URL.
    int line = 0;
    QString title;
    /// Its `@name`.
    QString name;

    /// In upper case.
    QString method;
    /// With its continued lines joined.
    QString url;
    /// Those that are on, in order.
    QList<Lined<Field>> headers;
    QList<BodyPiece> body;
    /// The body is a GraphQL query, and perhaps its variables, to be wrapped in JSON.
    bool isGraphQl = false;
    /// Its Content-Type is a form's, but `@body` says that it is text, to be sent as it stands.
    bool isTextUnderFormType = false;

    Settings settings;
    /// The lines of its directives, by name without the @.
    QMap<QString, int> directiveLines;
    std::optional<Duration> timeout;
    /// Those that are on, with httpyac's assertions in Redial's words.
    QList<Lined<CheckLine>> checks;
    QList<Prompt> prompts;
    /// Named requests that must have run before it: httpyac's `@ref`.
    QStringList references;
    /// `@disabled`: a run of its file passes over it.
    bool isDisabled = false;

    /// Why it cannot be sent. The file's other requests are not affected.
    std::optional<LineNote> problem;
    /// Skipped scripts and the like.
    QList<LineNote> warnings;

    /// Its name, its title, or else its method and URL.
    QString label() const;
};

/// What a `.http` file says. Reading never fails, touches no file, and takes time in step with the text.
struct HttpFile {
    static HttpFile parse(const QByteArray &text);

    /// Exactly as it was given.
    QByteArray text;
    QList<FileRequest> requests;
    /// `@name = value`, in order.
    QList<Lined<Field>> variables;
    Defaults defaults;
    /// httpyac's `@import`: paths as written.
    QList<Lined<QString>> imports;
    /// Why none of its requests can be sent, such as a default that cannot be read.
    std::optional<LineNote> problem;
    /// Those that belong to no request.
    QList<LineNote> warnings;
    /// What editing starts from. Null if the file is not text that can be edited.
    std::shared_ptr<const Outline> outline;

    /// The request whose text holds this byte, or else the nearest. -1 if there is none.
    qsizetype requestAt(qsizetype offset) const;
    /// The same for a line, from 1.
    qsizetype requestOnLine(int line) const;
};

} // namespace redial
