#pragma once

#include "core/workspace/workspace.h"

namespace redial::ui {

class Workspace;

/// A folder, a file or a request of an open workspace.
struct Place {
    enum class Kind { Folder, File, Request };

    Workspace *workspace = nullptr;
    Kind kind = Kind::Folder;
    QString path;
    /// Its place in the file.
    qsizetype request = -1;

    QString folder() const { return kind == Kind::Folder ? path : path.section(u'/', 0, -2); }
    bool holdsRequests() const { return kind != Kind::Folder && !isSetupFile(path); }
    bool operator==(const Place &) const = default;
};

} // namespace redial::ui
