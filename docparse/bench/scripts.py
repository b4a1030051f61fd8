"""Scanned pages in other scripts, in faces that were kept out of training.

The sentences are made up for this.
"""

import unicodedata
from random import Random
from typing import Any, NamedTuple

from PIL import Image, ImageDraw, ImageFont, features

from docparse.bench import press, scores
from docparse.errors import MissingProgramError
from docparse.layout import lay_out
from docparse.ocr import read_page
from docparse.options import Options

_WIDTH = 1400  # pixels across a page
_MARGIN = 120  # pixels around its text
_LINE_PITCH = 2.0  # font sizes from one baseline to the next


class Sample(NamedTuple):
    font: str
    package: str  # Debian's, which has the font
    lines: tuple[str, ...]
    size: int = 32  # pixels
    direction: str = "ltr"


SCRIPTS = {
    "arabic": Sample("Harmattan-Regular.ttf", "fonts-sil-harmattan", (
        "يفتح مكتب الميناء في الساعة السابعة صباحا ويغلق بعد مغادرة آخر سفينة.",
        "على المسافرين الاحتفاظ بالإيصال حتى نهاية الرحلة.",
        "تم تأجيل اجتماع مجلس المدينة إلى يوم الخميس ١٤ مارس.",
        "يجب دفع الفاتورة رقم 318 خلال ثلاثين يوما من تاريخها.",
        "يمكن إرسال الطلب بصيغة PDF أو الاتصال بنا في أوقات العمل.",
        "تعير المكتبة كل عضو ستة كتب، والخدمة مجانية للأطفال.",
    ), 44, "rtl"),
    "persian": Sample("Harmattan-Regular.ttf", "fonts-sil-harmattan", (
        "دفتر بندر ساعت هفت صبح باز و پس از رفتن آخرین کشتی بسته است.",
        "مسافران باید رسید خود را تا پایان سفر نگه دارند.",
        "جلسه شورای شهر به روز پنجشنبه ۱۴ اسفند موکول شد.",
        "کتابخانه به هر عضو شش کتاب امانت خواهد داد.",
        "باد شدید دیروز دو درخت را کنار پل بزرگ شکست.",
        "برای اطلاعات بیشتر با دبیرخانه تماس بگیرید.",
    ), 44, "rtl"),
    "hebrew": Sample("NachlieliCLM-Light.otf", "culmus", (
        "משרד הנמל נפתח בשעה שבע בבוקר ונסגר אחרי צאת המעבורת האחרונה.",
        "על הנוסעים לשמור את הקבלה עד סוף הנסיעה.",
        "ישיבת מועצת העיר נדחתה ליום חמישי, 14 במרץ.",
        "אפשר לשלוח את הבקשה בקובץ PDF או להתקשר אלינו.",
        "הספרייה משאילה לכל קורא עד שישה ספרים ללא תשלום.",
        "רוח חזקה הפילה אתמול שני עצים ליד הגשר הישן.",
    ), 32, "rtl"),
    "hindi": Sample("Sarai.ttf", "fonts-sarai", (
        "बंदरगाह का कार्यालय सुबह सात बजे खुलता है और शाम को बंद होता है।",
        "यात्रियों को यात्रा के अंत तक अपनी रसीद संभाल कर रखनी चाहिए।",
        "नगर परिषद की बैठक गुरुवार 14 मार्च तक के लिए स्थगित कर दी गई।",
        "पुस्तकालय प्रत्येक सदस्य को छह किताबें मुफ्त में देता है।",
        "तेज हवा ने कल पुराने पुल के पास दो पेड़ गिरा दिए।",
        "अधिक जानकारी के लिए विद्यालय के सचिव से संपर्क करें।",
    )),
    "thai": Sample("Waree.ttf", "fonts-tlwg-waree-ttf", (
        "สำนักงานท่าเรือเปิดเวลาเจ็ดโมงเช้า และปิดเมื่อเรือเที่ยวสุดท้ายออก",
        "ผู้โดยสารต้องเก็บใบเสร็จไว้จนสิ้นสุดการเดินทาง",
        "การประชุมสภาเมืองเลื่อนไปเป็นวันพฤหัสบดีที่ 14 มีนาคม",
        "ผู้สนใจสามารถส่งใบสมัครเป็นไฟล์ PDF หรือโทรหาเรา",
        "ห้องสมุดให้สมาชิกยืมหนังสือได้คนละหกเล่มโดยไม่เสียเงิน",
        "ลมแรงทำให้ต้นไม้สองต้นล้มใกล้สะพานเก่า",
    )),
    "korean": Sample("UnDotum.ttf", "fonts-unfonts-core", (
        "항구 사무소는 아침 일곱 시에 열고 마지막 배가 떠나면 닫습니다.",
        "승객은 여행이 끝날 때까지 영수증을 보관해야 합니다.",
        "시의회 회의는 3월 14일 목요일로 연기되었습니다.",
        "신청서는 PDF 파일로 보내거나 전화로 접수할 수 있습니다.",
        "도서관은 회원에게 책을 여섯 권까지 무료로 빌려줍니다.",
        "어제 강한 바람으로 다리 근처의 나무 두 그루가 쓰러졌습니다.",
    )),
    "chinese": Sample("NotoSerifCJK-Regular.ttc", "fonts-noto-cjk", (
        "港口办公室早上七点开门，最后一班渡轮离开后关门。",
        "乘客必须保留收据，直到旅程结束。",
        "市议会的会议推迟到3月14日星期四举行。",
        "申请表可以用PDF格式发送，也可以打电话给我们。",
        "图书馆允许每位读者免费借阅六本书。",
        "昨天的大风刮倒了老桥旁边的两棵树。",
    )),
    "japanese": Sample("NotoSerifCJK-Regular.ttc", "fonts-noto-cjk", (
        "港の事務所は朝七時に開き、最後の船が出ると閉まります。",
        "乗客は旅が終わるまで領収書を保管してください。",
        "市議会の会議は3月14日の木曜日に延期されました。",
        "申込書はPDFファイルで送ることもできます。",
        "図書館では本を六冊まで無料で借りられます。",
        "昨日の強い風で、古い橋の近くの木が二本倒れました。",
    )),
}  # fmt: skip


def measure_script(options: Options, script: str, count: int) -> dict[str, Any]:
    """Returns the error rate on `count` pages, or why there is none."""
    try:
        pairs = [read_script(options, script, seed) for seed in range(count)]
    except MissingProgramError as error:
        return {"skipped": str(error)}
    return {"pages": count, "character_error_rate": scores.error_rate(pairs)}


def read_script(options: Options, script: str, seed: int) -> tuple[str, str]:
    """Prints and scans a page, and returns its text and what was read, without spaces."""
    rng, sample = Random(f"{script} {seed}"), SCRIPTS[script]
    lines = rng.sample(sample.lines, len(sample.lines))
    page = read_page(press.scanned_page(print_lines(sample, lines), rng), 1, options)
    wanted, read = (
        unicodedata.normalize("NFC", "".join(text.split()))
        for text in ("".join(lines), scores.all_text(lay_out([page])))
    )
    return wanted, read


def print_lines(sample: Sample, lines: list[str]) -> Image.Image:
    """Prints the lines on a page, shaped as their script needs."""
    if not features.check("raqm"):
        raise MissingProgramError("Pillow cannot shape text; install libfribidi0.")
    try:
        font = ImageFont.truetype(sample.font, sample.size)
    except OSError as error:
        raise MissingProgramError(f"{sample.font} is missing; install {sample.package}.") from error
    pitch = round(_LINE_PITCH * sample.size)
    image = Image.new("L", (_WIDTH, 2 * _MARGIN + pitch * len(lines)), 255)
    x, anchor = (_WIDTH - _MARGIN, "rs") if sample.direction == "rtl" else (_MARGIN, "ls")
    for row, line in enumerate(lines, 1):
        place = x, _MARGIN + row * pitch
        ImageDraw.Draw(image).text(place, line, 0, font, anchor, direction=sample.direction)
    return image
