#pragma once

#include "ui/models/body_rendering.h"

#include <QWidget>

class QButtonGroup;
class QStackedWidget;

namespace redial::ui {

class CodeEditor;
class FindBar;
class ImageView;
class TextLabel;

/// A response's body: formatted, raw, as hex or as a picture, also while it is arriving.
class BodyView : public QWidget
{
    Q_OBJECT

public:
    BodyView();

    /// Cheap to call on every frame: it does nothing unless there is more to show.
    void showResponse(const Response &response, bool stillArriving);
    /// Says above the body that it is not whole. Empty if it is.
    void setWarning(const QString &text);
    void openFind();

signals:
    void failed(const QString &message);

private:
    struct Job {
        std::shared_ptr<const BodyStore> body;
        qint64 size = 0;
        BodyMode mode = BodyMode::Pretty;
        bool stillArriving = false;

        bool operator==(const Job &) const = default;
    };

    Job wantedJob() const;
    void render();
    void display(const RenderedBody &rendered);
    void copy();
    void save();

    Response m_response;
    bool m_stillArriving = false;
    /// One job runs at a time. When it ends, the next starts if more is wanted than is shown.
    Job m_shown;
    bool m_rendering = false;

    QButtonGroup *m_modes;
    TextLabel *m_size;
    TextLabel *m_warning;
    TextLabel *m_note;
    QStackedWidget *m_pages;
    CodeEditor *m_text;
    FindBar *m_find;
    ImageView *m_image;
    QWidget *m_empty;
};

} // namespace redial::ui
