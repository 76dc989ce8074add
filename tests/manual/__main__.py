from tests.manual.generated import rendered

for file, text in rendered():
    file.write_text(text, encoding="utf-8")
