"""Fetch a set from OpenML through scikit-learn, as a text that the reader for files takes."""

import io
import warnings
from http.client import HTTPException

import pandas as pd
from sklearn.datasets import dump_svmlight_file, fetch_openml

from replicate.data.dataset import CLASS_COLUMN, TARGET_PREFIX
from replicate.data.network import BadReplyError
from replicate.errors import DataUnavailableError, one_line, shortened

SITE = "https://www.openml.org"


def fetch_table(openml_id: int) -> bytes:
    """CSV with a header, or libsvm if the set is sparse."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "A network error")  # the error says it, if it lasts
            found = fetch_openml(data_id=openml_id, cache=False, n_retries=1, delay=0.1)
    except ValueError as error:  # no such set, a wrong checksum, or a form that is not supported
        raise DataUnavailableError(f"OpenML: {shortened(str(error)).rstrip('.')}") from None
    except (LookupError, TypeError, EOFError, HTTPException) as error:
        raise BadReplyError(f"OpenML sent a damaged reply ({one_line(error)})") from None

    if found.frame is None:
        has_one_target = len(found.target_names) == 1
        targets = pd.Series(found.target if has_one_target else [0] * found.data.shape[0])
        labels = targets if targets.dtype.kind in "if" else pd.factorize(targets, sort=True)[0]
        content = io.BytesIO()
        dump_svmlight_file(found.data, labels, content)
        return content.getvalue()
    headings = {name: TARGET_PREFIX + name for name in found.target_names}
    if len(headings) == 1 and CLASS_COLUMN not in found.feature_names:
        headings = dict.fromkeys(headings, CLASS_COLUMN)
    return str(found.frame.rename(columns=headings).to_csv(index=False)).encode()
