from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def withhold_in_every_subject(apps: Any, schema_editor: object) -> None:
    policy = apps.get_model("exercises", "FeedbackPolicy")
    students = apps.get_model("exercises", "WholePolicy").objects.filter(withheld=True).values_list("pk", flat=True)
    policy.objects.bulk_create(
        policy(student_id=student, subject=subject, withheld=True)
        for student in students
        for subject in ("singing", "guzheng", "dance")
    )


class Migration(migrations.Migration):
    dependencies = [("exercises", "0002_answers"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.AddField("assignment", "blind", models.BooleanField(default=False)),
        migrations.AddField("assignment", "sealed", models.BooleanField(default=False)),
        migrations.AddField("take", "shown_at", models.DateTimeField(null=True)),
        migrations.RenameModel("FeedbackPolicy", "WholePolicy"),
        migrations.CreateModel(
            name="FeedbackPolicy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("subject", models.CharField(max_length=20)),
                ("withheld", models.BooleanField()),
                ("by_study", models.BooleanField(default=False)),
                (
                    "student",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="feedback_policies",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("student", "subject"), name="one_policy_per_subject")]
            },
        ),
        migrations.RunPython(withhold_in_every_subject),
        migrations.DeleteModel("WholePolicy"),
    ]
