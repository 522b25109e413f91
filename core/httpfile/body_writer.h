#pragma once

#include "core/httpfile/editing.h"
#include "core/httpfile/form_layout.h"

namespace redial {

/// How a form's body is to be written.
struct BodyPlan {
    /// Its mark is empty if the rest reads back without one.
    WrittenBody written;
    /// What formOf() will give.
    BodySpec stored;
    std::optional<FileChange::SideFile> sideFile;
    /// The form's, with a boundary added to its own Content-Type if that needs one.
    QList<Field> headers;
    /// The Content-Type to write, if the form has none of its own.
    std::optional<QString> impliedType;
};

/// With `keepsSpelling`, what was written by hand in the current body may stay as it is.
BodyPlan planBody(const RequestForm &form, const FormLayout &current, const QString &freeSidePath,
                  bool keepsSpelling);

} // namespace redial
