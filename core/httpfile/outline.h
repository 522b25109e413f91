#pragma once

#include "core/httpfile/http_file.h"

#include <vector>

namespace redial {

/// Which part each line of a file plays. Reading and editing both start from it, so they cannot disagree.
struct Outline {
    enum class Role {
        Blank,
        Separator,
        Comment,
        Directive,
        /// A default, a saved policy or an import.
        FileDirective,
        Variable,
        RequestLine,
        UrlPart,
        /// Also a directive that stands for a header, and a line that should be one.
        Header,
        Body,
        Assertion,
        Script,
        UnclosedScript,
        /// A GraphQL fragment, outside any body.
        Fragment,
        /// The further lines of a script or a fragment.
        Continued,
        ResponseFile,
        ExampleResponse,
        /// A statement that only another client knows.
        Foreign,
    };

    struct Line {
        QStringView text;
        /// Without the line end.
        Span span;
        Role role = Role::Blank;

        /// A comment that tells Redial nothing.
        bool isRemark() const;
    };

    /// The lines of one request, counted from 0.
    struct Block {
        int first = 0;
        int requestLine = 0;
        int end = 0;
        /// The separator that holds its title, if it has a separator.
        std::optional<int> titleLine;
        std::optional<QString> contentType;
    };

    explicit Outline(const QByteArray &text);

    int lineCount() const { return static_cast<int>(lines.size()); }
    /// Where a line starts. One past the last starts at the end of the text.
    qsizetype startOf(int line) const { return line < lineCount() ? lines[line].span.start : size; }
    QList<int> linesOf(const Block &block, Role role) const;
    /// The request line, and those that continue it.
    QList<QStringView> urlLines(const Block &block) const;
    QString titleOf(const Block &block) const;

    /// What the lines look into.
    QString characters;
    qsizetype size = 0;
    std::vector<Line> lines;
    std::vector<Block> blocks;
};

bool isJsonType(QStringView contentType);
bool isFormType(QStringView contentType);
bool isMultipartType(QStringView contentType);
/// Whether a line within such a body can only be a comment if it starts like one.
bool allowsInnerComments(QStringView contentType);

} // namespace redial
