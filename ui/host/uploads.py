"""Taking a visitor's file out of memory. Streamlit would leave it until somebody else leaves."""

import asyncio
import gc
from typing import Any, NoReturn

from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState
from streamlit.typing import UploadedFile

_SWEEP_S = 1


def drop_streamlits_copy(file: UploadedFile) -> None:
    """For an uploader's callback, after `getvalue`. The uploader needs a new key afterwards."""
    context = get_script_run_ctx()
    if context and isinstance(files := context.uploaded_file_mgr, MemoryUploadedFileManager):
        files.remove_file(context.session_id, file.file_id)
    file.truncate(0)  # the widget's value shares the bytes; closed, it could not be copied


async def free_expired_sessions() -> NoReturn:
    """A session that lost its tab can be rejoined for `server.disconnectedSessionTTL` seconds."""
    sessions: dict[str, AppSession] = {}
    while True:
        await asyncio.sleep(_SWEEP_S)
        if _shut_down_expired(sessions):
            gc.collect()  # a table and the results cached on it refer to each other


def _shut_down_expired(sessions: dict[str, AppSession]) -> bool:
    """Whether there were any. Streamlit drops them without notice, so we keep our own list."""
    manager: Any = Runtime.instance()._session_mgr
    current = {each.session.id: each.session for each in manager.list_sessions()}
    manager._session_storage._cache.expire()
    expired = sessions.keys() - current.keys()
    for name in expired:
        _empty(sessions.pop(name))
    sessions.update(current)
    return bool(expired)


def _empty(session: AppSession) -> None:
    """Streamlit's own loop holds on to the last session that it served."""
    session.shutdown()
    session._session_state = SessionState()
    session._fragment_storage.clear()
    session._client_state.Clear()  # it has the cells that were pasted
