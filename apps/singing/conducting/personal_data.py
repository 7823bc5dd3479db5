from apps.accounts.privacy.registry import keeps
from apps.singing.conducting.models import Round

keeps(Round, because="It names two assignments of a class, and no person.")
