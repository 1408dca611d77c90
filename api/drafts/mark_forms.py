"""A photo's marks, for the page to paint."""

from pydantic import BaseModel

from ginsight.api.picture.marks import Area, Stroke, Tag


class MarkedPhotoJson(BaseModel, from_attributes=True):
    """A `MarkedPhoto`. A stroke is told from a tag by its `points`."""

    view: Area
    marks: list[Stroke | Tag]
    indices: list[Area]
