"""Scanned pages in Greek, Russian, Ukrainian and Vietnamese. The sentences are made up for this."""

from random import Random

from docparse.bench import press, scores
from docparse.bench.sheet import make_prose_sheet
from docparse.layout import lay_out
from docparse.ocr import read_page
from docparse.options import Options

_FAMILY = "Carlito"  # Caladea has none of these letters

LANGUAGES = {
    "greek": (
        "Το λιμεναρχείο ανοίγει στις επτά το πρωί και κλείνει όταν φύγει το τελευταίο πλοίο.",
        "Οι επιβάτες οφείλουν να φυλάξουν την απόδειξη μέχρι το τέλος του ταξιδιού.",
        "Η συνεδρίαση του δημοτικού συμβουλίου αναβλήθηκε για την Πέμπτη 14 Μαρτίου.",
        "Ο λογαριασμός ύψους 1.250,40 € πρέπει να εξοφληθεί εντός τριάντα ημερών.",
        "Όσοι ενδιαφέρονται μπορούν να στείλουν το βιογραφικό τους σε μορφή PDF.",
        "Στη Θεσσαλονίκη ψηφίστηκε χθες ο νέος κανονισμός για τα ζώα συντροφιάς.",
        "Ένας ξαφνικός άνεμος έριξε δύο δέντρα κοντά στη γέφυρα του ποταμού.",
        "ΠΡΟΣΟΧΗ: ΑΠΑΓΟΡΕΥΕΤΑΙ Η ΣΤΑΘΜΕΥΣΗ μπροστά από την είσοδο του κτιρίου.",
        "Τα προϊόντα επιστρέφονται μόνο στην αρχική τους συσκευασία (άρθρο 5).",
        "Η βιβλιοθήκη δανείζει έως έξι βιβλία σε κάθε μέλος, χωρίς καμία χρέωση.",
        "Άλλαξε το ωράριο των φαρμακείων λόγω της θερινής περιόδου.",
        "Για περισσότερες πληροφορίες καλέστε τη γραμματεία ή γράψτε μας.",
    ),
    "russian": (
        "Портовая контора открывается в семь утра и закрывается после ухода парома.",
        "Пассажиры обязаны сохранять квитанцию до самого конца поездки.",
        "Заседание городского совета перенесено на четверг, 14 марта 2024 года.",
        "Счёт № 318 на сумму 1 250,40 руб. следует оплатить в течение тридцати дней.",
        "Желающие могут прислать резюме в формате PDF, а также позвонить нам.",
        "В Екатеринбурге вчера объявили о новых правилах содержания животных.",
        "Сильный ветер повалил ещё два дерева у моста через широкую реку.",
        "ВНИМАНИЕ: СТОЯНКА ЗАПРЕЩЕНА перед главным входом в это здание.",
        "Товар принимается к возврату только в заводской упаковке (статья 5).",
        "Библиотека выдаёт каждому читателю до шести книг, и это бесплатно.",
        "Южный филиал фирмы «Орех» переехал с улицы Чехова на площадь Мира.",
        "О сроках ремонта и о его цене жильцам сообщат отдельным письмом.",
    ),
    "ukrainian": (
        "Портова контора відчиняється о сьомій ранку й працює до відходу порома.",
        "Пасажири зобов'язані зберігати квитанцію до самого кінця поїздки.",
        "Засідання міської ради перенесено на четвер, 14 березня 2024 року.",
        "Рахунок № 318 на суму 1 250,40 грн слід сплатити протягом тридцяти днів.",
        "Охочі можуть надіслати резюме у форматі PDF або зателефонувати нам.",
        "У Києві вчора оголосили про нові правила утримання свійських тварин.",
        "Сильний вітер повалив ще два дерева біля ґанку старої школи.",
        "УВАГА: СТОЯНКУ ЗАБОРОНЕНО перед головним входом до цієї будівлі.",
        "Товар приймають назад лише в заводському пакуванні (стаття 5).",
        "Бібліотека видає кожному читачеві до шести книжок, і це безкоштовно.",
        "Їхня філія «Явір» переїхала з вулиці Франка на Європейську площу.",
        "Про строки ремонту та його ціну мешканців повідомлять окремим листом.",
    ),
    "vietnamese": (
        "Văn phòng cảng mở cửa lúc bảy giờ sáng và đóng cửa khi chuyến phà cuối rời bến.",
        "Hành khách phải giữ biên lai cho đến khi kết thúc chuyến đi.",
        "Cuộc họp của hội đồng thành phố được hoãn đến thứ Năm, ngày 14 tháng 3.",
        "Hóa đơn số 318 trị giá 1.250.000 đồng cần được thanh toán trong ba mươi ngày.",
        "Những người quan tâm có thể gửi hồ sơ dưới dạng PDF hoặc gọi điện thoại.",
        "Hôm qua Đà Nẵng đã công bố quy định mới về việc nuôi thú cưng.",
        "Gió mạnh làm đổ hai cây cổ thụ ở gần chiếc cầu bắc qua sông.",
        "CHÚ Ý: CẤM ĐỖ XE trước lối vào chính của tòa nhà này.",
        "Hàng hóa chỉ được đổi trả khi còn nguyên bao bì (Điều 5).",
        "Thư viện cho mỗi bạn đọc mượn tối đa sáu quyển sách miễn phí.",
        "Ông Nguyễn Hữu Lộc sẽ phụ trách bộ phận kỹ thuật kể từ tuần sau.",
        "Thời hạn sửa chữa và chi phí sẽ được thông báo bằng một lá thư riêng.",
    ),
}


def measure_language(options: Options, language: str, count: int) -> dict[str, float]:
    """Returns the error rate on `count` scanned pages in a language."""
    pairs = [read_language(options, language, seed) for seed in range(count)]
    return {"pages": count, "character_error_rate": scores.error_rate(pairs)}


def read_language(options: Options, language: str, seed: int) -> tuple[str, str]:
    """Prints and scans a page, and returns its text and what was read."""
    rng = Random(f"{language} {seed}")
    sheet = make_prose_sheet(rng, _FAMILY, LANGUAGES[language])
    page = read_page(press.scanned_page(sheet.image, rng), 1, options)
    return " ".join(sheet.passages), scores.all_text(lay_out([page]))
