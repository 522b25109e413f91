#pragma once

#include "core/httpfile/directives.h"
#include "core/httpfile/outline.h"

namespace redial {

/// `@body`: what a body's lines and its Content-Type cannot tell.
struct BodyMark {
    static Result<BodyMark> read(QStringView value);
    QString directive() const;

    BodyKind kind = BodyKind::None;
    /// The file that the body names holds its text.
    bool isSideFile = false;
    /// The Content-Type is the user's own, but for its boundary.
    bool hasAddedBoundary = false;
    /// White space that the format would trim.
    QString start;
    QString end;
};

/// A body as a file has it.
struct WrittenBody {
    static WrittenBody read(const Outline &outline, const Outline::Block &block);

    /// As a form shows it.
    BodySpec spec() const;
    /// As it is sent.
    Result<QList<BodyPiece>> pieces() const;
    /// Those of a URL-encoded form, as they are spelt.
    QStringList pairs() const;
    bool hasIncludes() const;

    QString contentType;
    QStringList lines;
    /// Of each line, counted from 1.
    QList<int> numbers;
    std::optional<BodyMark> mark;
    /// The fields that directives hold.
    QList<PlacedField> rows;
    /// The request's line, for a body that has none of its own.
    int requestNumber = 0;
};

} // namespace redial
