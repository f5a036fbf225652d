from gdviz.site.python_runtime import runtime_files


def test_only_a_site_with_an_editable_block_carries_python(new_course):
    course = new_course({"index.md": "The element is `<gd-code >`. <!-- <gd-code > -->"})
    course.build()
    assert not (course.site / "assets/gdviz/python").exists()
    assert b"assets/gdviz/code" not in course.published()["index.html"]
    course.write({"code.md": '```python editable="yes"\n1\n```'})
    course.build()
    assert (course.site / "assets/gdviz/python/numpy.js").exists()


def test_the_scripts_can_be_inlined_in_any_page():
    for path in runtime_files().values():
        script = path.read_text(encoding="ascii").lower()
        assert "</script" not in script and "<!--" not in script
