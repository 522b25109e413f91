#pragma once

#include "core/json/json_spot.h"
#include "ui/models/body_rendering.h"

#include <QMenu>
#include <QWidget>

class QButtonGroup;
class QStackedWidget;

namespace redial::ui {

class CodeEditor;
class FilterBar;
class FindBar;
class ImageView;
class LargeTextFinder;
class LargeTextView;
class TextLabel;

/// A response's body: formatted, raw, filtered, as hex or as a picture, also while it is arriving.
class BodyView : public QWidget
{
    Q_OBJECT

public:
    BodyView();

    /// Cheap to call on every frame: it does nothing unless there is more to show.
    void showResponse(const Response &response, BodyState state);
    /// What to mask from the next showResponse() on. Copy and Save take the body as it came.
    void setSecrets(const Secrets &secrets);
    /// Says above the body that it is not whole. Empty if it is.
    void setWarning(const QString &text);
    void openFind();

signals:
    /// The menu of a value in a JSON body is about to open, and can be added to.
    void valueMenuOpening(QMenu *menu, const redial::JsonSpot &spot);
    void failed(const QString &message);

private:
    /// All that what is shown depends on.
    struct Job {
        std::shared_ptr<const BodyStore> body;
        qint64 size = 0;
        BodyState state = BodyState::Whole;
        BodyMode mode = BodyMode::Pretty;
        Secrets hidden;
        QString path;

        bool operator==(const Job &) const = default;
    };

    QWidget *makeTools();
    Job wantedJob() const;
    BodyQuery queryFor(const Job &job);
    void render();
    void step(const Job &job, const std::shared_ptr<BodyRenderer> &renderer);
    void display(const RenderedBody &rendered);
    void openMenu(const QPoint &point);
    void copy();
    void save();

    Response m_response;
    BodyState m_state = BodyState::Whole;
    Secrets m_hidden;
    /// Kept while there is a filter, so that the body is parsed once.
    std::shared_ptr<FilteredBody> m_filtered;
    /// One job runs at a time. After each of its steps, another takes over if more is wanted.
    Job m_shown;
    bool m_rendering = false;
    /// The editor has the body as JSON, with no filter, so that a path in it is one in the body.
    bool m_showsJson = false;

    QButtonGroup *m_modes;
    TextLabel *m_size;
    TextLabel *m_warning;
    TextLabel *m_note;
    QStackedWidget *m_pages;
    CodeEditor *m_text;
    LargeTextView *m_largeText;
    LargeTextFinder *m_finder;
    FindBar *m_find;
    FilterBar *m_filter;
    ImageView *m_image;
    QWidget *m_empty;
};

} // namespace redial::ui
