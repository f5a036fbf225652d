"""Content-Security-Policies, such as a learning platform sets on uploaded files."""

from zlib import crc32

NO_WORKERS = "script-src 'self' 'unsafe-inline' 'unsafe-eval'"


def with_policy(page, policy, root):
    """Write a copy of a page, beside it, that has this policy. Returns its path from `root`."""
    meta = f'<head><meta http-equiv="Content-Security-Policy" content="{policy}">'
    copy = page.with_stem(f"{page.stem}-{crc32(policy.encode())}")
    copy.write_text(page.read_text("utf-8").replace("<head>", meta, 1), "utf-8")
    return copy.relative_to(root).as_posix()
